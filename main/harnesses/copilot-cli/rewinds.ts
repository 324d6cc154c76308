/** A rewind cuts its turns out of the log. The shared database keeps the prompt and the last reply of each. */
import { asString } from '../../../shared/json.ts';
import type { Output } from '../decoder.ts';
import type { LogEvent, StoredRow } from './records.ts';
import type { Threads } from './threads.ts';

interface Turn {
  readonly prompt: LogEvent;
  reply?: LogEvent;
}

export interface TurnRows {
  /** The rows that the log lacks, by the notice of the rewind that undid them. */
  readonly undone: ReadonlyMap<LogEvent, readonly StoredRow[]>;
  readonly matched: ReadonlyMap<StoredRow, Turn>;
}

/** The table misses turns and counts from 0 in a fork, so text and order are all that tie a row to the log. */
export function matchTurnRows(events: readonly LogEvent[], rows: readonly StoredRow[], threads: Threads): TurnRows {
  const own = events.filter((event) => !threads.isCopied(event) && !event.agentId && !event.data.parentToolCallId);
  const free = turnsOf(own);
  const matched = new Map<StoredRow, Turn>();
  // The same words can be typed again after a rewind: first take the rows whose replies agree too.
  for (const needsReply of [true, false]) {
    for (const stored of rows.toReversed().filter((row) => !matched.has(row))) {
      const { user_message: prompt, assistant_response: reply } = stored.row;
      const position = free.findLastIndex(
        (turn) => says(turn.prompt, prompt) && (!needsReply || says(turn.reply, reply)),
      );
      const [turn] = position < 0 ? [] : free.splice(position, 1);
      if (turn) matched.set(stored, turn);
    }
  }
  const rewinds = own.filter(({ type, data }) => type === 'session.info' && data.infoType === 'rewind');
  const undone = new Map<LogEvent, StoredRow[]>();
  let line = 0;
  for (const stored of rows) {
    line = matched.get(stored)?.prompt.ref.line ?? line;
    const rewind = matched.has(stored) ? undefined : rewinds.find(({ ref }) => (ref.line ?? 0) > line);
    if (rewind) undone.set(rewind, [...(undone.get(rewind) ?? []), stored]);
  }
  return { undone, matched };
}

function turnsOf(events: readonly LogEvent[]): Turn[] {
  const turns: Turn[] = [];
  for (const event of events) {
    const turn = turns.at(-1);
    if (event.type === 'user.message') turns.push({ prompt: event });
    else if (turn && event.type === 'assistant.message' && event.data.content) turn.reply = event;
  }
  return turns;
}

function says(event: LogEvent | undefined, text: unknown): boolean {
  return (asString(event?.data.content) ?? '').trim() === (asString(text) ?? '').trim();
}

/** A row's time is when it was written, which is at some later prompt. */
export function addUndoneTurns({ main }: Threads, rows: readonly StoredRow[]): void {
  for (const { row, ref } of rows) {
    for (const [kind, text] of [
      ['prompt', row.user_message],
      ['reply', row.assistant_response],
    ] as const) {
      if (typeof text !== 'string' || !text.trim()) continue;
      main.session.add(`${main.key}/${ref.row}/${kind}`, { kind, text, at: null, abandoned: true }, ref);
    }
  }
}

export function tieTurnRows({ main }: Threads, rows: readonly StoredRow[], { matched }: TurnRows, out: Output): void {
  for (const stored of rows) {
    out.repetition(stored.ref);
    const { prompt, reply } = matched.get(stored) ?? {};
    if (prompt) main.session.copy(prompt.key, stored.ref);
    if (reply && says(reply, stored.row.assistant_response)) main.session.copy(reply.key, stored.ref);
  }
}
