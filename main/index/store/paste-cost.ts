/** The tokens that pasting would cost. Counting a gigabyte takes minutes, so the count is scaled up from samples. */
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { codeOf } from '../../../shared/errors.ts';
import type { EventBody } from '../../../shared/events.ts';
import { collect, type PartAccess } from '../../stores/access.ts';
import { contentOf } from '../../stores/read-part.ts';
import { type FilePart, isFilePart, type Part } from '../../stores/source.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { BLOCK_EVENTS, readBlock, wholeBody } from '../blocks.ts';
import { totalBytes } from '../write/part-bytes.ts';
import type { Holding } from './holdings.ts';

const WINDOWS = 96;
/** Also bounds the tokenizer, whose time grows with the square of a word's length. */
const WINDOW_BYTES = 2048;
const SAMPLED_BLOCKS = 128;
const SAMPLED_PACKED_PARTS = 8;

function evenly<Item>(items: readonly Item[], most: number): Item[] {
  const step = Math.max(1, items.length / most);
  return items.filter((_, at) => Math.floor((at + 1) / step) > Math.floor(at / step));
}

/** Evenly spaced places in items that are laid end to end. Together they cover all, where that is little. */
function* windowsIn<Item>(items: readonly Item[], sizeOf: (item: Item) => number): Generator<[Item, start: number]> {
  const step = Math.max(WINDOW_BYTES, items.reduce((sum, item) => sum + sizeOf(item), 0) / WINDOWS);
  let start = 0;
  for (const item of items) {
    for (; start < sizeOf(item); start += step) yield [item, Math.floor(start)];
    start = step === WINDOW_BYTES ? 0 : start - sizeOf(item);
  }
}

function tokensPerByte(samples: readonly Buffer[]): number | null {
  const windows = [...windowsIn(samples, ({ length }) => length)].map(([sample, start]) =>
    sample.subarray(start, start + WINDOW_BYTES),
  );
  const bytes = windows.reduce((sum, { length }) => sum + length, 0);
  const tokens = windows.reduce(
    (sum, window) => sum + countTokens(window.toString(), { disallowedSpecial: new Set() }),
    0,
  );
  return bytes > 0 ? tokens / bytes : null;
}

function transcriptText(event: EventBody): string {
  if (event.kind === 'prompt' || event.kind === 'reply' || event.kind === 'compaction') return `${event.text}\n`;
  if (event.kind !== 'tool') return '';
  const { name, command, path, subject, input, edits = [] } = event.tool;
  const changes = edits.map(
    ({ patch, replacements, contentAfter }) =>
      patch ?? replacements?.map(({ before, after }) => `${before}\n${after}`).join('\n') ?? contentAfter,
  );
  return `${[name, command ?? path ?? subject, input, ...changes, event.text].filter(Boolean).join('\n')}\n`;
}

/** Prompts, replies, summaries and tool calls with their results, each once. */
export function cleanTokens(db: Database, sessions: readonly number[]): number {
  const blocks = sql<{ session: number; number: number }>(
    db,
    'SELECT session, number FROM blocks WHERE session IN (SELECT value FROM json_each(?))',
  ).all(JSON.stringify(sessions));
  const sampled = evenly(blocks, SAMPLED_BLOCKS);
  const texts = sampled.map(({ session, number }) => {
    const bodies = readBlock(db, session, number).map((event, at) =>
      wholeBody(db, session, number * BLOCK_EVENTS + at, event),
    );
    return Buffer.from(bodies.map(transcriptText).join(''));
  });
  const bytes = texts.reduce((sum, { length }) => sum + length, 0);
  return bytes > 0 ? Math.round((bytes * (tokensPerByte(texts) ?? 0) * blocks.length) / sampled.length) : 0;
}

/** The files as text, after decompression and without attachments. Null when none can be read any more. */
export async function rawTokens(
  held: readonly Holding[],
  accessTo: (holding: Holding) => PartAccess,
): Promise<number | null> {
  const parts = held.flatMap((holding) => holding.source.parts.map((part) => ({ part, holding })));
  const attachments = parts.reduce((sum, { part }) => sum + (part.format === 'opaque' ? part.size : 0), 0);
  const bytes = held.reduce((sum, { report }) => sum + totalBytes(report.bytes), 0) - attachments;
  const texts = parts.filter(({ part }) => part.format !== 'opaque');
  const samples: Buffer[] = [];
  for (const [{ part, holding }, start] of windowsIn(texts, ({ part }) => (isSeekable(part) ? part.size : 0))) {
    if (!isSeekable(part)) continue;
    samples.push(
      await unlessGone(() => collect(accessTo(holding).bytes(part, start, Math.min(part.size, start + WINDOW_BYTES)))),
    );
  }
  const packed = texts.filter(({ part }) => !isSeekable(part));
  const isMostlySeekable = texts.reduce((sum, { part }) => sum + (isSeekable(part) ? part.size : 0), 0) > bytes / 2;
  for (const { part, holding } of isMostlySeekable ? [] : evenly(packed, SAMPLED_PACKED_PARTS)) {
    samples.push(await unlessGone(() => headOf(part, accessTo(holding))));
  }
  const density = tokensPerByte(samples);
  return density && Math.round(bytes * density);
}

function isSeekable(part: Part): part is FilePart & { compression: undefined } {
  return isFilePart(part) && !part.compression;
}

async function headOf(part: Part, access: PartAccess): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const piece of isFilePart(part) ? contentOf(part, access, 0, () => undefined) : access.records(part)) {
    const chunk = 'ref' in piece ? Buffer.from(JSON.stringify(piece.value) ?? '') : piece;
    chunks.push(chunk);
    length += chunk.length;
    if (length >= WINDOWS * WINDOW_BYTES) break;
  }
  return Buffer.concat(chunks);
}

/** A file that has gone since it was read only makes the sample smaller. */
async function unlessGone(read: () => Promise<Buffer>): Promise<Buffer> {
  try {
    return await read();
  } catch (error) {
    if (!codeOf(error)) throw error;
    return Buffer.alloc(0);
  }
}
