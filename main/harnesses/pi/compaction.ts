import type { KeptContext } from '../../../shared/events.ts';
import { asCount, asObject, asString, isObject, type JsonObject } from '../../../shared/json.ts';
import { within } from '../decoder.ts';
import { type Entry, emit } from './entry.ts';
import { countRequest } from './requests.ts';
import { takeSystemMessage } from './system-prompt.ts';
import { eventKeysOf, findNode, pathTo } from './tree.ts';

export function takeCompaction(entry: Entry): void {
  const { value, ref } = entry;
  const text = asString(value.summary) ?? '';
  const texts = archivedHistory(asObject(asObject(value.preserveData).snapcompact));
  // After a provider's own compaction the model is sent what the provider returned, which we cannot read.
  const isOpaque = value.method === 'remote' && isObject(value.preserveData);
  const compaction = {
    trigger: null,
    tokensBefore: asCount(value.tokensBefore) ?? null,
    tokensAfter: asCount(value.tokensAfter) ?? null,
    summary: isOpaque ? 'encrypted' : text ? 'readable' : 'none',
    kept: { ...keptTail(entry), ...(texts.length > 0 && { texts }) },
  } as const;
  emit(entry, { kind: 'compaction', text, compaction });
  countRequest(entry, value, 'side');
  if (isObject(value.systemMessage)) {
    takeSystemMessage(entry, value.systemMessage, within(ref, '/systemMessage', value.systemMessage));
  }
}

function keptTail({ thread: { tree }, value, node }: Entry): KeptContext {
  const path = pathTo(tree, node).slice(0, -1);
  const first = findNode(tree, value.firstKeptEntryId) ?? asCount(value.firstKeptEntryIndex);
  if (first === undefined || !path.includes(first)) return {};
  const tail = path.slice(path.indexOf(first));
  const unedited = tail.filter((kept) => !tree.edited.includes(kept));
  const eventKeys = unedited.flatMap((kept) => eventKeysOf(tree, kept));
  if (unedited.length < tail.length) return { eventKeys };
  return eventKeys.length > 0 ? { fromKey: eventKeys[0] } : {};
}

/** Oh My Pi's `snapcompact` sends the history itself, packed, in place of a summary. */
function archivedHistory(archive: JsonObject): string[] {
  const pieces = asString(archive.text) ? [archive.text] : [archive.textHead, archive.textTail];
  return pieces
    .flatMap((piece) => asString(piece)?.split(/¶(?:user|think|ai|call):/) ?? [])
    .map((message) => message.replaceAll('█', '\n').trim())
    .filter(Boolean);
}
