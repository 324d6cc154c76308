import { sizeCaveat } from '../../shared/audit-wording.ts';
import { unreachable } from '../../shared/errors.ts';
import type { Compaction, ToolCall } from '../../shared/events.ts';
import { formatCompact, localClock, localDay, plural } from '../../shared/format.ts';
import type { Session } from '../../shared/sessions.ts';
import { oneLine, relativeTo } from '../../shared/text.ts';
import type { TimelineEvent } from '../../shared/timeline.ts';

const LINE_CHARACTERS = 240;

function subjectOf(call: ToolCall, cwd: string | null): string {
  if (call.todos?.length) {
    return `${call.todos.filter(({ status }) => status === 'completed').length} of ${call.todos.length} done`;
  }
  const paths = call.edits?.length ? call.edits.map(({ path }) => path) : [call.path ?? []].flat();
  const files = [...new Set(paths)].map((path) => relativeTo(cwd, path)).join(', ');
  if (call.action === 'other') return `${call.name} ${call.command ?? call.subject ?? (files || call.input) ?? ''}`;
  if (call.action === 'search' && call.subject && files && files !== cwd) return `${call.subject} in ${files}`;
  const isAboutFiles = call.action === 'edit' || call.action === 'read';
  return (isAboutFiles && files) || call.command || call.subject || files || call.name;
}

/** "automatic · 168k → 21k tokens", with only as much as is known. */
export function describeCompaction({ trigger, tokensBefore, tokensAfter }: Compaction): string {
  const [before, after] = [formatCompact(tokensBefore), formatCompact(tokensAfter)];
  const facts = [
    trigger === 'auto' ? 'automatic' : trigger,
    tokensBefore !== null && (tokensAfter === null ? `at ${before} tokens` : `${before} → ${after} tokens`),
    tokensBefore === null && tokensAfter !== null && `to ${after} tokens`,
  ];
  return facts.filter(Boolean).join(' · ');
}

function withoutEmphasis(markdown: string): string {
  return markdown.replace(/(?<!\S)\*\*(\w[^*\n]{0,200})\*\*/g, '$1');
}

function gistOf(event: TimelineEvent, cwd: string | null): string {
  switch (event.kind) {
    case 'prompt':
    case 'reply':
      return (
        withoutEmphasis(event.text) || (event.images.length > 0 ? plural(event.images.length, 'image') : 'No text')
      );
    case 'reasoning':
      return withoutEmphasis(event.text) || 'The text was not stored';
    case 'tool':
      return subjectOf(event.tool, cwd);
    case 'compaction':
      return (
        [describeCompaction(event.compaction), sizeCaveat(event.compaction)].filter(Boolean).join(' · ') || 'Compacted'
      );
    case 'context':
      return event.label;
    case 'notice':
      return event.text ? `${event.label}: ${event.text}` : event.label;
    default:
      return unreachable(event);
  }
}

/** The event on one line. */
export function summaryOf(event: TimelineEvent, { cwd }: Session): string {
  return oneLine(gistOf(event, cwd), LINE_CHARACTERS);
}

export function spansDays({ startedAt, updatedAt }: Session): boolean {
  return (
    startedAt !== null && updatedAt !== null && localDay(Date.parse(startedAt)) !== localDay(Date.parse(updatedAt))
  );
}

/** With the day where the clock alone could mean several. */
export function timeIn(session: Session, at: number): string {
  const isFirstDay = session.startedAt !== null && localDay(Date.parse(session.startedAt)) === localDay(at);
  return isFirstDay && !spansDays(session) ? localClock(at) : `${localDay(at)} ${localClock(at)}`;
}
