import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { sizeCaveat } from '../../shared/audit-wording.ts';
import { unreachable } from '../../shared/errors.ts';
import type { Compaction } from '../../shared/events.ts';
import type { TimelineEvent } from '../../shared/timeline.ts';
import { sessionHref } from '../app/address.ts';
import { AnsiText } from '../content/AnsiText.tsx';
import { Markdown } from '../content/Markdown.tsx';
import { Badge } from '../ui/Badge.tsx';
import { EventLine, type ViewProps } from './EventLine.tsx';
import { Images } from './Images.tsx';
import { LongText } from './LongText.tsx';
import type { EventProps } from './queries.ts';
import { describeCompaction, timeIn } from './summary.ts';
import { ToolCallView } from './ToolCallView.tsx';

/** A longer prompt is mostly a pasted log or file, and shows only its start until it is opened. */
const LONG_PROMPT = { characters: 2000, lines: 24 };

const WITHOUT_SUMMARY: Record<Compaction['summary'], string> = {
  readable: 'The summary is empty.',
  encrypted: 'The summary is encrypted, so it cannot be read here.',
  unstored: 'The model got a summary that was not stored.',
  none: 'History was cut without a summary.',
};

export function EventView(props: ViewProps<TimelineEvent>): ReactNode {
  const { event } = props;
  switch (event.kind) {
    case 'prompt':
      return <Prompt {...props} />;
    case 'reply':
      return <Reply {...props} />;
    case 'tool':
      return <ToolCallView {...props} event={event} />;
    case 'compaction':
      return <CompactionCard {...props} compaction={event.compaction} />;
    case 'reasoning':
    case 'context':
    case 'notice':
      return <Aside {...props} />;
    default:
      return unreachable(event);
  }
}

function Prose({ source, event }: EventProps): ReactNode {
  return (
    <LongText source={source} event={event} field="text">
      {(text) => <Markdown text={text} />}
    </LongText>
  );
}

function Prompt({ source, event, isOpen, onToggle, badges }: ViewProps<TimelineEvent>): ReactNode {
  const { session } = source;
  const start = event.text.slice(0, LONG_PROMPT.characters).split('\n', LONG_PROMPT.lines).join('\n');
  const isLong = start.length < event.text.trimEnd().length;
  return (
    <div className="timeline-prompt">
      <div className="row timeline-note">
        <span className="timeline-grow">
          {session.relation === 'subagent' && !event.inherited ? 'Task' : 'You'}
          {event.at !== null && ` · ${timeIn(session, event.at)}`}
        </span>
        {badges}
      </div>
      {isLong && !isOpen ? <Markdown text={`${start}…`} /> : <Prose source={source} event={event} />}
      {isLong && (
        <button type="button" className="link timeline-more" aria-expanded={isOpen} onClick={onToggle}>
          {isOpen ? 'Show less' : 'Show more'}
        </button>
      )}
      <Images source={source} event={event} />
    </div>
  );
}

function Reply({ source, event, badges }: ViewProps<TimelineEvent>): ReactNode {
  return (
    <div className="timeline-reply">
      <div className="timeline-grow timeline-stack">
        <Prose source={source} event={event} />
        <Images source={source} event={event} />
      </div>
      {badges}
    </div>
  );
}

function Aside(props: ViewProps<TimelineEvent>): ReactNode {
  const { source, event, isOpen } = props;
  return (
    <EventLine {...props} facts={event.kind === 'notice' && event.isError && <Badge tone="red">error</Badge>}>
      {isOpen && (
        <>
          <LongText source={source} event={event} field="text">
            {(text) => (event.kind === 'reasoning' ? <Markdown text={text} /> : <AnsiText text={text} />)}
          </LongText>
          {event.text.trim() === '' && <p className="timeline-note">No text is stored.</p>}
          <Images source={source} event={event} />
        </>
      )}
    </EventLine>
  );
}

/** From this many times the stated size, the strip above seems to contradict a compaction's card. */
const NOTICEABLE_GAP = 1.5;

function CompactionCard(props: ViewProps<TimelineEvent> & { readonly compaction: Compaction }): ReactNode {
  const { source, event, compaction, isOpen, onToggle, badges } = props;
  const [, chartedNext = 0] = source.outline.context.find(([seq]) => seq >= event.seq) ?? [];
  const seemsAtOdds = chartedNext > (compaction.tokensAfter ?? 0) * NOTICEABLE_GAP;
  const caveat = (isOpen || seemsAtOdds) && sizeCaveat(compaction);
  return (
    <div className="timeline-compaction">
      <div className="row">
        <button
          type="button"
          className="row timeline-grow"
          aria-expanded={isOpen}
          title="Show the summary"
          onClick={onToggle}
        >
          <ChevronRight className="disclosure" />
          <strong>Compacted</strong>
          <span className="muted truncate">{describeCompaction(compaction)}</span>
        </button>
        {badges}
        <a className="link" href={sessionHref(source.session.id, 'compactions', { event: String(event.seq) })}>
          See what was lost
        </a>
      </div>
      {caveat && <p className="timeline-note">{caveat}</p>}
      {isOpen && <Prose source={source} event={event} />}
      {isOpen && event.text.trim() === '' && <p className="muted">{WITHOUT_SUMMARY[compaction.summary]}</p>}
    </div>
  );
}
