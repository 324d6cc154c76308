import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { formatCount, plural } from '../../shared/format.ts';
import { type TextField, type TextPart, textOf } from '../../shared/timeline.ts';
import { unwrap } from '../api/client.ts';
import { useFixed } from '../api/queries.ts';
import { useAddress } from '../app/address.ts';
import { Button } from '../ui/Button.tsx';
import { InlineFailure } from './InlineFailure.tsx';
import { type EventProps, eventApi, eventKey, eventParam } from './queries.ts';

interface Props extends EventProps {
  readonly field: TextField;
  readonly children: (text: string) => ReactNode;
}

/** One text of an event. Of a large one only the ends show until the rest is asked for, and then one part at a time. */
export function LongText(props: Props): ReactNode {
  const text = textOf(props.event, props.field);
  if (props.event.cut.includes(props.field)) return <CutText {...props} />;
  return text.trim() !== '' && props.children(text);
}

function CutText({ source, event, field, children }: Props): ReactNode {
  const { params } = useAddress();
  const isLinked = params.event === String(event.seq) && params.field === field && /^\d+$/.test(params.part ?? '');
  const linkedPart = isLinked ? Number(params.part) : undefined;
  const [part, setPart] = useState(linkedPart);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new visit turns back to the same part
  useEffect(() => setPart((shown) => linkedPart ?? shown), [linkedPart, params.visit]);
  const query = useFixed(
    [...eventKey('event-text', source, event.seq), field, part],
    () => unwrap(eventApi.text.$get({ param: eventParam(source, event.seq), query: { field, part: String(part) } })),
    { enabled: part !== undefined, keepPrevious: true },
  );
  return (
    <>
      <div key={query.data?.part} className="timeline-cut" data-cut={field}>
        {children(query.data?.text ?? textOf(event, field))}
      </div>
      <InlineFailure query={query} />
      <div className="row timeline-note">
        {query.data ? (
          <Pager shown={query.data} onTurn={setPart} />
        ) : (
          <>
            Only the start and the end are shown.
            <Button small onClick={() => setPart(0)}>
              Show all
            </Button>
          </>
        )}
        {query.isFetching && <span role="status">Loading…</span>}
      </div>
    </>
  );
}

function Pager({ shown, onTurn }: { readonly shown: TextPart; readonly onTurn: (part: number) => void }): ReactNode {
  const { part, parts, length } = shown;
  if (parts === 1) return plural(length, 'character');
  const turns = [
    ['First part', ChevronFirst, 0],
    ['Previous part', ChevronLeft, Math.max(0, part - 1)],
    ['Next part', ChevronRight, Math.min(parts - 1, part + 1)],
    ['Last part', ChevronLast, parts - 1],
  ] as const;
  return (
    <>
      {turns.map(([label, Icon, to]) => (
        <Button
          key={label}
          small
          look="quiet"
          aria-label={label}
          title={label}
          disabled={to === part}
          onClick={() => onTurn(to)}
        >
          <Icon />
        </Button>
      ))}
      <span className="figures">
        Part {formatCount(part + 1)} of {formatCount(parts)} · {plural(length, 'character')}
      </span>
    </>
  );
}
