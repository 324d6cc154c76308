import type { RecordRef } from '../../../../shared/records.ts';
import type { EventDraft, RequestDraft, ToolResult } from '../../decoder.ts';

/** Something that one of a task's two files states. Most things are in both, with no id in common. */
export interface Item {
  readonly ref: RecordRef;
  readonly at: number | null;
  /** Equal for both files' statements of one thing. Absent for what only one of them can hold. */
  readonly likeness?: string;
  readonly events: readonly EventDraft[];
  /** The index of the message in the model's history. */
  readonly position?: number;
  /** A call's result, which a later record holds. */
  result?: { readonly value: ToolResult; readonly ref: RecordRef };
  readonly request?: RequestDraft;
  /** From here on, the model's messages from 2 up to this index are hidden from it. */
  readonly hiddenUpTo?: number;
}

const LIKENESS_LETTERS = 60;

/** The panel shows a text without its tags and some of its white space, so only the opening letters are compared. */
export function likenessOf(kind: string, text: string): string {
  const opening = text.slice(0, LIKENESS_LETTERS * 20).replace(/<\/?think(ing)?>|[^\p{L}\p{N}]/gu, '');
  return `${kind} ${opening.slice(0, LIKENESS_LETTERS)}`;
}

export function itemOf(event: EventDraft, ref: RecordRef, position?: number): Item {
  const said = event.kind === 'tool' ? (event.tool.command ?? event.tool.path ?? '') : event.text;
  return { ref, at: event.at, position, events: [event], likeness: likenessOf(event.kind, said) };
}

/** What it kept is filled in when the range that it hid is known. */
export function summaryEvent(text: string, at: number | null, trigger: 'manual' | 'auto'): EventDraft {
  const summary = text === '' ? 'none' : 'readable';
  return {
    kind: 'compaction',
    text,
    at,
    compaction: { trigger, tokensBefore: null, tokensAfter: null, summary, kept: {} },
  };
}

/** Text and its reasoning, which some models write inline. */
export function saidEvents(text: string, at: number | null, model: string | undefined): EventDraft[] {
  const pieces = text.split(/<think(?:ing)?>([\s\S]*?)<\/think(?:ing)?>/);
  return pieces.flatMap((piece, index) =>
    piece.trim() === '' ? [] : { kind: index % 2 === 1 ? 'reasoning' : 'reply', text: piece.trim(), at, model },
  );
}
