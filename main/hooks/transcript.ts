import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { SessionEvent } from '../../shared/events.ts';
import type { SessionFacts } from '../../shared/sessions.ts';
import { contextSize } from '../../shared/usage.ts';
import type { Harness } from '../harnesses/harness.ts';
import { fileBytes, liveAccess } from '../stores/access.ts';
import { type RecordSink, readPart, START } from '../stores/read-part.ts';
import { Scanner } from '../stores/scanner.ts';
import { type FilePart, isFilePart } from '../stores/source.ts';
import { type MemorySession, memoryOutput } from './memory-output.ts';

/** The head has the header and the first request. */
const HEAD_BYTES = 96 * 1024;
export const TAIL_BYTES = 256 * 1024;

/** What the ends of a transcript say. */
export interface Transcript {
  readonly path: string;
  readonly bytes: number;
  readonly sessionKey: string;
  readonly facts: SessionFacts;
  readonly isWhole: boolean;
  /** Empty where the whole was read. */
  readonly head: readonly SessionEvent[];
  readonly tail: readonly SessionEvent[];
  /** By the latest request's own counts. Null where there has been none since a compaction. */
  readonly context: { readonly tokens: number; readonly model: string | null } | null;
}

export function sizeOf(path: string | null | undefined): number | undefined {
  return path ? statSync(path, { throwIfNoEntry: false })?.size : undefined;
}

/** Of a transcript of this size, only the ends are read. */
export function isLong(bytes: number): boolean {
  return bytes > HEAD_BYTES + TAIL_BYTES;
}

/** Takes the same time for a file of any size. Undefined where it holds no session yet. */
export async function readTranscript(harness: Harness, path: string): Promise<Transcript | undefined> {
  const size = sizeOf(path);
  if (!size) return undefined;
  const { part, hints } = describeFile(harness, path, size);
  const isWhole = !isLong(size);
  if (!isWhole && (part.format !== 'jsonl' || part.compression)) return undefined;

  const decoder = await harness.decoder();
  const sessions = new Map<string, MemorySession>();
  const [state, out, access] = [decoder.start(hints), memoryOutput(sessions), liveAccess(undefined)];
  // The lines that the cuts go through are no JSON, and are passed over like any broken line.
  const sink: RecordSink = {
    record: (record) => decoder.record(state, record, out),
    problem: () => {},
    unfinished: () => {},
    reached: async () => {},
  };
  const from = isWhole ? 0 : size - TAIL_BYTES;
  if (!isWhole) await readPart({ ...part, size: HEAD_BYTES }, access, START, sink);
  // Line numbers are unknown here, and need only differ from the head's.
  await readPart(part, access, { offset: from, line: from }, sink);
  decoder.settle?.(state, out);

  const [sessionKey, session] = [...sessions].find(([, { facts }]) => facts.parent?.relation !== 'subagent') ?? [];
  if (sessionKey === undefined || !session) return undefined;
  const all = [...session.events].map(([key, { body, offset }], seq) => {
    const { images: _images, ...event } = body;
    return { offset, event: { ...event, key, seq, copies: 1, records: [] } };
  });
  return {
    path,
    bytes: size,
    sessionKey,
    facts: session.facts,
    isWhole,
    head: all.filter(({ offset }) => offset < from).map(({ event }) => event),
    tail: all.filter(({ offset }) => offset >= from).map(({ event }) => event),
    context: contextOf(session, from),
  };
}

function describeFile(harness: Harness, path: string, size: number): { part: FilePart; hints: Record<string, string> } {
  const head = Buffer.concat([...fileBytes(path, 0, HEAD_BYTES)]).toString();
  const [source] = harness.adopt(path, head, new Scanner());
  const part = source?.parts.filter(isFilePart).find((one) => one.path === path);
  return {
    part: { name: basename(path), path, format: 'jsonl', modifiedAt: 0, ...part, size },
    hints: { ...source?.hints },
  };
}

function contextOf({ latestRequest, events, facts }: MemorySession, from: number): Transcript['context'] {
  if (!latestRequest || latestRequest.offset < from) return null;
  const { draft, position } = latestRequest;
  // The size that a compaction states is an estimate, which can leave out the system prompt and the tools.
  if ([...events.values()].slice(position).some(({ body }) => body.kind === 'compaction')) return null;
  return { tokens: facts.contextTokens ?? contextSize(draft), model: draft.model };
}
