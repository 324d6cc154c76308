import { EVENT_KINDS, type EventBody, type EventKind, TOOL_ACTIONS, type ToolAction } from './events.ts';
import type { Problem, TiedRecord } from './records.ts';

/** Bodies travel in pages of this many events. */
export const PAGE_EVENTS = 64;

export function pageOf(seq: number): number {
  return Math.floor(seq / PAGE_EVENTS);
}

export const EVENT_FLAGS = { failed: 1, abandoned: 2, inherited: 4 } as const;
/** An event's code is its type's place in `EVENT_TYPES` times this, plus its flags. */
export const TYPE_STEP = 8;

/** A kind of event, with tool calls told apart by what they do. */
export type EventType = Exclude<EventKind, 'tool'> | ToolAction;

export const EVENT_TYPES: readonly EventType[] = [...EVENT_KINDS.filter((kind) => kind !== 'tool'), ...TOOL_ACTIONS];

export function typeOf(event: EventBody): EventType {
  return event.kind === 'tool' ? event.tool.action : event.kind;
}

export type OutlineColumns = readonly [codes: number[], copies: number[], sinceStart: (number | null)[]];

/**
 * All that is needed to place, fold, filter and sort a page's events. Its `OutlineColumns` travel as the JSON text that
 * the index keeps, since a session can have a million events.
 */
export type OutlinePage = readonly [page: number, revision: number, start: number, columns: string];

/** The tokens that the model was sent, and the latest event at that time. */
export type ContextPoint = readonly [seq: number, tokens: number];

export interface OutlineChanges {
  /** Changes when the session is decoded afresh. `pages` then has every event. */
  readonly generation: number;
  readonly revision: number;
  readonly count: number;
  /** Those that changed after the revision that the caller has. */
  readonly pages: readonly OutlinePage[];
  /** Null when the caller's is still current. */
  readonly context: readonly ContextPoint[] | null;
  readonly contextWindow: number | null;
  readonly children: readonly { readonly id: string; readonly title: string; readonly events: number }[];
}

/** All that a timeline needs to be drawn from its start. */
export interface Opening {
  readonly outline: OutlineChanges;
  readonly firstPage: readonly TimelineEvent[];
}

export const TEXT_FIELDS = ['text', 'command', 'subject', 'input'] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

/** An event as the window draws it. */
export type TimelineEvent = EventBody & {
  readonly seq: number;
  readonly key: string;
  readonly copies: number;
  readonly inherited?: boolean;
  /** The media type of each image. */
  readonly images: readonly string[];
  /** The fields of which only the two ends are here. */
  readonly cut: readonly TextField[];
  /** Whole files, and diffs that are too large, were left out. */
  readonly shortened?: boolean;
  /** For a failed call: the lines of its output that say why. */
  readonly telling?: readonly string[];
  /** The id that the subagent's session has, if it was stored. */
  readonly childId?: string;
};

export interface TextPart {
  readonly text: string;
  /** Counted from 0. */
  readonly part: number;
  readonly parts: number;
  /** Of the whole text, in characters. */
  readonly length: number;
}

export interface StoredCopy extends TiedRecord {
  readonly path: string;
}

export interface SourceFindings {
  readonly path: string | null;
  readonly problems: readonly Problem[];
  readonly unknown: readonly (readonly [type: string, count: number])[];
}

/** SVG is left out: it can hold scripts. */
export function isRasterImage(mediaType: string): boolean {
  return /^image\/(png|jpe?g|gif|webp|avif|bmp)$/.test(mediaType);
}

export function textOf(event: EventBody, field: TextField): string {
  if (field === 'text') return event.text;
  return (event.kind === 'tool' && event.tool[field]) || '';
}
