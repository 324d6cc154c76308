/** How a turn ended, and which of its replies answers it. */
import type { HistoryEvent } from '../../../shared/events.ts';
import { changesOf } from '../../analysis/attempts/changes.ts';
import { placeOf } from '../../analysis/identity.ts';
import { endsInQuestion } from '../../analysis/text/sentences.ts';

interface Stretch {
  readonly events: readonly HistoryEvent[];
}

function isReply({ kind }: HistoryEvent): boolean {
  return kind === 'reply';
}

export function isEdit(event: HistoryEvent): boolean {
  return event.kind === 'tool' && event.tool.action === 'edit';
}

export function hasEdits({ events }: Stretch): boolean {
  return events.some(isEdit);
}

/** A slash command that the harness prints nothing for went to the agent, and is a request like any other. */
function isRemark(event: HistoryEvent, next: HistoryEvent | undefined): boolean {
  if (event.kind !== 'notice') return event.kind === 'prompt';
  return /command$/i.test(event.label) && (!event.text.startsWith('/') || next?.kind === 'notice');
}

/** What the agent said last in a turn, unless that only acknowledges an "ok" or a command that the user ran. */
export function closingReply({ events }: Stretch): HistoryEvent | undefined {
  const afterWork = events.slice(events.findLastIndex(({ kind }) => kind === 'tool') + 1);
  const firstReplyAt = afterWork.findIndex(isReply);
  const remarkAt = afterWork.findIndex((event, at) => at > firstReplyAt && isRemark(event, afterWork[at + 1]));
  return afterWork.slice(0, remarkAt < 0 ? undefined : remarkAt).findLast(isReply) ?? events.findLast(isReply);
}

/** Some agents edit by writing the change into a reply, which their harness then applies. */
function isSpelledOut(event: HistoryEvent, { text }: HistoryEvent): boolean {
  if (event.kind !== 'tool' || event.tool.outcome !== 'ok' || !text.includes('```')) return false;
  const lines = changesOf(event.tool, placeOf(event), null).flatMap(({ added, removed }) => [...added, ...removed]);
  return lines.length > 0 && lines.every((line) => text.includes(line));
}

export function isAnswered({ events }: Stretch): boolean {
  const at = events.findLastIndex(isReply);
  const reply = events[at];
  const later = events.slice(at + 1).filter(({ kind }) => kind === 'tool' || kind === 'prompt');
  return reply !== undefined && later.every((event) => isSpelledOut(event, reply));
}

/** An error that the harness reported after all that the agent said and did. */
export function closingError({ events }: Stretch): HistoryEvent | undefined {
  const lastAt = events.findLastIndex(({ kind }) => kind === 'reply' || kind === 'tool' || kind === 'prompt');
  return events.slice(lastAt + 1).findLast((event) => event.kind === 'notice' && event.isError);
}

/**
 * The reply to quote beside a request. What an agent says in the middle of its work is none. Once a question has its
 * answer, what follows a later "carry on" is about something else, unless it is the edit that was asked for.
 */
export function answerTo(request: string, { events }: Stretch): HistoryEvent | undefined {
  const resumedAt = events.findIndex(({ kind }) => kind === 'prompt');
  const first = { events: events.slice(0, Math.max(0, resumedAt)) };
  const early = endsInQuestion(request) && isAnswered(first) ? closingReply(first) : undefined;
  if (early && !endsInQuestion(early.text) && !hasEdits({ events: events.slice(resumedAt) })) return early;
  return isAnswered({ events }) ? closingReply({ events }) : undefined;
}
