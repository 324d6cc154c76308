import type { ReactNode } from 'react';
import type { CompactionReport, LostSentence } from '../../shared/audit.ts';
import { otherSentencesTitle } from '../../shared/audit-wording.ts';
import { formatCount } from '../../shared/format.ts';
import { eventHref } from '../app/address.ts';
import { Said } from '../content/Said.tsx';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { More } from './More.tsx';
import { markAsRule, undoMark, useMarks } from './queries.ts';

const SENTENCES_SHOWN = 6;

/** The plain diff, for whatever extraction missed. */
export function OtherSentences({
  sessionId,
  compaction,
}: {
  readonly sessionId: string;
  readonly compaction: CompactionReport;
}): ReactNode {
  const all = compaction.otherSentences;
  if (all.length === 0) return null;
  const list = (sentences: readonly LostSentence[]): ReactNode => (
    <ul className="compactions-list">
      {sentences.map(({ text, place }) => (
        <li key={text} className="compactions-sentence">
          <a href={eventHref(place.sessionId, place.seq)} title="Show it in the timeline">
            <Said text={text} />
          </a>
          <Button look="quiet" small className="compactions-on-hover" onClick={() => markAsRule(sessionId, text)}>
            Mark as a rule
          </Button>
        </li>
      ))}
    </ul>
  );
  const rest = all.slice(SENTENCES_SHOWN);
  return (
    <Card title={otherSentencesTitle(compaction)} flush>
      {list(all.slice(0, SENTENCES_SHOWN))}
      {rest.length > 0 && <More label={`${formatCount(rest.length)} more`}>{list(rest)}</More>}
    </Card>
  );
}

export function Dismissed({ sessionId }: { readonly sessionId: string }): ReactNode {
  const dismissed = useMarks(sessionId).data?.filter(({ kind }) => kind === 'dismissed') ?? [];
  if (dismissed.length === 0) return null;
  return (
    <Card title="Dismissed" flush>
      <ul className="compactions-list">
        {dismissed.map(({ itemId, text }) => (
          <li key={itemId} className="compactions-sentence">
            <span className="muted">
              <Said text={text} />
            </span>
            <Button small onClick={() => undoMark(sessionId, itemId)}>
              Undo
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
