import type { ReactNode } from 'react';
import type { FileEdit } from '../../shared/events.ts';
import { plural } from '../../shared/format.ts';
import { plainText, relativeTo } from '../../shared/text.ts';
import { unwrap } from '../api/client.ts';
import { useFixed } from '../api/queries.ts';
import { Diff } from '../content/Diff.tsx';
import { Button } from '../ui/Button.tsx';
import { inOrder } from '../ui/in-order.ts';
import type { ViewProps } from './EventLine.tsx';
import { InlineFailure } from './InlineFailure.tsx';
import { eventApi, eventKey, eventParam } from './queries.ts';
import type { ToolEvent } from './ToolCallView.tsx';

/** Enough to see what an edit does while reading past it. */
const UNOPENED = { lines: 14, files: 3 };

function hasContent({ patch, replacements, contentAfter }: FileEdit): boolean {
  return Boolean(patch || replacements?.length || contentAfter);
}

export function Edits({ source, event, isOpen, onToggle }: ViewProps<ToolEvent>): ReactNode {
  const query = useFixed(
    eventKey('event-edits', source, event.seq),
    () => unwrap(eventApi.edits.$get({ param: eventParam(source, event.seq) })),
    { enabled: isOpen && event.shortened === true, keepPrevious: true },
  );
  const edits = query.data ?? event.tool.edits ?? [];
  const shown = isOpen ? edits : edits.slice(0, UNOPENED.files);
  const isLeftOut = event.shortened && !edits.some(hasContent);
  const draw = (edit: FileEdit): ReactNode => (
    <>
      <Caption edit={edit} cwd={source.session.cwd} isAlone={edits.length === 1} />
      {isOpen ? <Diff edit={edit} /> : <Diff edit={edit} limit={UNOPENED.lines} onMore={onToggle} />}
    </>
  );
  return (
    <>
      {inOrder(shown.map(draw))}
      {!isOpen && (isLeftOut || shown.length < edits.length) && (
        <div>
          <Button small onClick={onToggle}>
            {isLeftOut ? 'Show the large change' : plural(edits.length - shown.length, 'more file')}
          </Button>
        </div>
      )}
      {query.isFetching && !query.data && <p className="timeline-note">Loading…</p>}
      {isOpen && <InlineFailure query={query} />}
    </>
  );
}

function Caption({
  edit,
  cwd,
  isAlone,
}: {
  readonly edit: FileEdit;
  readonly cwd: string | null;
  readonly isAlone: boolean;
}): ReactNode {
  const facts = [
    !isAlone && relativeTo(cwd, edit.path),
    edit.change === 'delete' && 'deleted',
    edit.movedTo && `moved to ${relativeTo(cwd, edit.movedTo)}`,
    !edit.patch && edit.replacements?.some(({ all }) => all) && 'every occurrence replaced',
  ].filter(Boolean);
  return facts.length > 0 && <p className="timeline-note timeline-code">{plainText(facts.join(' · '))}</p>;
}
