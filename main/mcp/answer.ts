import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { messageOf, UserError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { oneLine, plainText } from '../../shared/text.ts';
import { redact } from '../analysis/redaction/redact.ts';
import type { Connection } from './connection.ts';

/** In characters: about 8,000 tokens. */
export const LONGEST_ANSWER = 32_000;
/** What a tool that pages may fill, leaving room to say how to go on. */
const PAGE = LONGEST_ANSWER - 2000;

export const READ_ONLY = { readOnlyHint: true, openWorldHint: false } as const;

/** Colour codes go first, since one can lie in the middle of a secret. */
export function clean(text: string): string {
  return redact(plainText(text)).text;
}

export function cleanLine(text: string, limit: number): string {
  return oneLine(clean(text), limit);
}

/** Every answer leaves through here, whatever its tool has already done. */
export function outgoing(text: string): string {
  const redacted = redact(text).text;
  if (redacted.length <= LONGEST_ANSWER) return redacted;
  const kept = redacted.slice(0, LONGEST_ANSWER - 100).replace(/[\ud800-\udbff]$/, '');
  return `${kept}\n\n[Cut: ${formatCount(redacted.length - kept.length)} more characters. Ask for less at a time.]`;
}

/** A failure is an answer too, from which the model can mend its call. */
export async function answer(connection: Connection, work: () => Promise<string>): Promise<CallToolResult> {
  try {
    return { content: [{ type: 'text', text: outgoing(await connection.inTurn(work)) }] };
  } catch (error) {
    if (!(error instanceof UserError)) console.error(error);
    return { isError: true, content: [{ type: 'text', text: outgoing(messageOf(error)) }] };
  }
}

/** The first pieces that fit in a page together; always at least one. */
export function onePage(pieces: Iterable<string>): string[] {
  const page: string[] = [];
  let room = PAGE;
  for (const piece of pieces) {
    room -= piece.length + 2;
    if (room < 0 && page.length > 0) break;
    page.push(piece);
  }
  return page;
}
