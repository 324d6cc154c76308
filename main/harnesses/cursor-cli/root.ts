import { asCount, asObject, asObjects, asString, asStrings, type JsonObject } from '../../../shared/json.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import { pathOfUri } from '../common/file-uri.ts';
import type { Output } from '../decoder.ts';
import type { Blobs } from './blobs.ts';
import { historyEntries } from './history.ts';
import { align, type Entry, isPrompt, weave } from './timeline.ts';
import { turnEntries } from './turns.ts';

export function rootFacts(root: JsonObject): SessionFacts {
  const context = asObject(root.context);
  return {
    cwd: pathOfUri(asStrings(root.workspaces)[0]),
    branch: asString(root.branch) || asString(asObjects(root.repositories)[0]?.branch),
    contextTokens: asCount(context.tokens),
    contextWindow: asCount(context.window),
  };
}

/** The turns, with what only the messages have: tool names, context, summaries, and turns that the root let go. */
export function rootEntries(root: JsonObject, blobs: Blobs, out: Output): Entry[] {
  const turns = turnEntries(root, blobs, out);
  const history = historyEntries(root, blobs, out);
  align(turns, history);
  for (const { draft, twin } of history) {
    if (draft.kind !== 'tool' || twin?.draft.kind !== 'tool') continue;
    const { name, action } = draft.tool;
    twin.draft = { ...twin.draft, tool: { ...twin.draft.tool, name, ...(action !== 'other' && { action }) } };
  }
  const start = startOfTurns(turns, history);
  const isNew = ({ draft }: Entry): boolean => ['context', 'compaction', 'tool'].includes(draft.kind);
  return weave(turns, history, (entry, position) => position < start || isNew(entry), out);
}

/** Where in the history the root's first turn begins. */
function startOfTurns(turns: readonly Entry[], history: readonly Entry[]): number {
  if (turns.every(({ draft }) => draft.kind === 'notice')) return history.length;
  const firstMatch = history.findIndex(({ twin }) => twin !== undefined);
  return history.slice(0, firstMatch + 1).findLastIndex(isPrompt);
}
