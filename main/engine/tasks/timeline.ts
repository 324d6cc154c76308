import { NotFoundError, UserError } from '../../../shared/errors.ts';
import type { FileEdit, SessionEvent } from '../../../shared/events.ts';
import { formatCount } from '../../../shared/format.ts';
import {
  type Opening,
  type OutlineChanges,
  PAGE_EVENTS,
  type StoredCopy,
  TEXT_FIELDS,
  type TextField,
  type TextPart,
  type TimelineEvent,
  textOf,
} from '../../../shared/timeline.ts';
import { tellingLines } from '../../analysis/attempts/output.ts';
import { familyOf } from '../../harnesses/harness.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { PREVIEW_CHARACTERS } from '../../index/blocks.ts';
import { readIndex } from '../../index/database.ts';
import { readEvents } from '../../index/query/events.ts';
import { type KnownOutline, outlineChanges } from '../../index/query/outline.ts';
import { getSession } from '../../index/query/sessions.ts';
import { sessionIdOf } from '../../index/session-id.ts';
import { readJob } from '../../index/source-rows.ts';
import { countParts, partOf } from '../../index/text-parts.ts';
import type { Context } from '../context.ts';

const MAX_EDIT_CHARACTERS = 4_000_000;

interface EventAddress {
  readonly id: string;
  readonly seq: number;
}

export function outline({ index }: Context, input: { id: string } & KnownOutline): OutlineChanges {
  // One snapshot, or rows written after the session's row was read would not fit its count.
  return readIndex(index, () => outlineChanges(index, getSession(index, input.id), input));
}

export function opening(context: Context, id: string): Opening {
  return readIndex(context.index, () => ({
    outline: outline(context, { id }),
    firstPage: eventPage(context, { id, page: 0 }),
  }));
}

export function eventPage({ index }: Context, input: { id: string; page: number }): TimelineEvent[] {
  const session = getSession(index, input.id);
  const family = familyOf(harnessNamed(session.harness));
  const from = input.page * PAGE_EVENTS;
  const events = readEvents(index, session, { from, to: from + PAGE_EVENTS, brief: true });
  return Array.from(events, (event) => timelineEventOf(event, family));
}

function timelineEventOf({ records: _records, images, ...event }: SessionEvent, family: string): TimelineEvent {
  const call = event.kind === 'tool' ? event.tool : undefined;
  return {
    ...event,
    images: images?.map(({ mediaType }) => mediaType) ?? [],
    cut: event.shortened ? TEXT_FIELDS.filter((field) => textOf(event, field).length > PREVIEW_CHARACTERS) : [],
    ...(call?.outcome === 'failed' && { telling: tellingLines(event.text) }),
    ...(call?.childKey && { childId: sessionIdOf(family, call.childKey) }),
  };
}

function getEvent({ index }: Context, { id, seq }: EventAddress, brief: boolean): SessionEvent {
  const [event] = readEvents(index, getSession(index, id), { from: seq, to: seq + 1, brief });
  if (!event) throw new NotFoundError(`The session has no event ${seq}.`);
  return event;
}

export function eventText(context: Context, input: EventAddress & { field: TextField; part: number }): TextPart {
  const whole = textOf(getEvent(context, input, false), input.field);
  const parts = countParts(whole);
  const part = Math.min(input.part, parts - 1);
  return { text: partOf(whole, part), part, parts, length: whole.length };
}

export function eventEdits(context: Context, input: EventAddress): readonly FileEdit[] {
  const event = getEvent(context, input, false);
  const edits = ((event.kind === 'tool' && event.tool.edits) || []).map((edit) =>
    edit.patch ? { ...edit, contentBefore: undefined, contentAfter: undefined } : edit,
  );
  const { length } = JSON.stringify(edits);
  if (length > MAX_EDIT_CHARACTERS) {
    throw new UserError(`The change to ${edits[0]?.path} is too large to show: ${formatCount(length)} characters.`);
  }
  return edits;
}

export function eventCopies(context: Context, input: EventAddress): StoredCopy[] {
  const parts = readJob(context.index, getSession(context.index, input.id).source)?.source.parts ?? [];
  return getEvent(context, input, true).records.map((record) => ({
    ...record,
    path: parts.find(({ name }) => name === record.part)?.path ?? record.part,
  }));
}
