import { asArray, asObject, asString } from '../../../shared/json.ts';
import { readBoundary } from './compactions.ts';
import { addEvent } from './copies.ts';
import type { Line } from './state.ts';
import { readUserContent } from './user-lines.ts';

/** `api_error` is a retry; a request that fails for good has an assistant line. */
const BOOKKEEPING = new Set(['api_error', 'stop_hook_summary', 'turn_duration']);

export function readSystemLine(line: Line): void {
  const { value, key, at } = line;
  const subtype = asString(value.subtype) ?? 'informational';
  const content = asString(value.content);
  if (BOOKKEEPING.has(subtype)) return;
  if (subtype === 'compact_boundary') {
    readBoundary(line);
  } else if (subtype === 'microcompact_boundary') {
    const cleared = asArray(asObject(value.microcompactMetadata).compactedToolIds).length;
    const text = `Old tool results were cleared from the context${cleared > 0 ? ` (${cleared})` : ''}.`;
    addEvent(line, key, { kind: 'notice', label: 'Micro-compaction', text, at });
  } else if (subtype === 'local_command') {
    readUserContent(line, content, false);
  } else if (content?.trim()) {
    const isError = value.level === 'error' || undefined;
    addEvent(line, key, { kind: 'notice', label: 'Claude Code', text: content, at, isError });
  } else {
    line.out.unknown(`system/${subtype}`, line.ref);
  }
}
