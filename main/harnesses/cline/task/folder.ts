/** A task folder, as the extension up to 3.x and the CLI before 3 write it. */
import { createHash } from 'node:crypto';
import { asArray, asNumber, asObject, asObjects, asString, asTime, parseJson } from '../../../../shared/json.ts';
import { baseName } from '../../../../shared/text.ts';
import type { SourceRecord } from '../../../stores/source.ts';
import type { Output } from '../../decoder.ts';
import { TASK_FILES } from '../discover.ts';
import { ApiHistory } from './api-history.ts';
import { mergeItems } from './merge.ts';
import { hiddenUpToIn, type ModelAt, Panel, tokensOf } from './panel.ts';
import { Timeline } from './timeline.ts';

export function readTaskFolder(
  documents: readonly SourceRecord[],
  hints: Readonly<Record<string, string>>,
  out: Output,
): void {
  const named = (name: string): SourceRecord | undefined => documents.find(({ ref }) => baseName(ref.part) === name);
  const [shown, sent] = [named(TASK_FILES.panel), named(TASK_FILES.api)];
  const entry = asObject(parseJson(hints.entry));
  const metadata = asObject(named(TASK_FILES.metadata)?.value);
  const modelUses = asObjects(metadata.model_usage);
  const modelAt: ModelAt = (at) => {
    const use = modelUses.findLast(({ ts }) => (asTime(ts) ?? 0) <= (at ?? 0) + 1000) ?? modelUses[0];
    return { modelId: use?.model_id ?? entry.modelId, providerId: use?.model_provider_id };
  };
  const panel = new Panel(shown, modelAt, out);
  const api = new ApiHistory(sent, out);
  const merged = mergeItems(panel.items, api.items);
  // The list of tasks can know of a compaction that no message has followed yet.
  const [hiddenUpTo, last] = [hiddenUpToIn(entry) ?? 0, panel.items.at(-1)];
  if (last && hiddenUpTo > panel.hiddenUpTo)
    merged.push({ panel: { ref: last.ref, at: null, events: [], hiddenUpTo } });

  const session = out.session(hints.id ?? digestOf(asArray(documents[0]?.value)[0]));
  const tokens = tokensOf(entry);
  session.describe({
    nativeId: hints.id,
    cwd: asString(entry.cwdOnTaskInitialization) ?? api.cwd,
    models: [...modelUses.map((use) => use.model_id), entry.modelId].flatMap((model) => asString(model) ?? []),
    harnessVersion: asString(asObjects(metadata.environment_history).at(-1)?.cline_version),
    openedAt: asTime(Number(hints.id)) ?? undefined,
    statedTotal: tokens ? { tokens, costUsd: asNumber(entry.totalCost) || undefined } : undefined,
    isSecondHand: panel.items.length === 0 || undefined,
    resumeHandle: hints.editor ? '' : undefined,
  });
  const files = { hasPanel: panel.items.length > 0, hasApi: api.items.length > 0 };
  new Timeline(session, out, { ...files, overrides: named(TASK_FILES.overrides)?.value }).write(merged);
}

/** A file that was sent without its folder has no id, so its first message names it. */
function digestOf(message: unknown): string {
  return createHash('sha1')
    .update(JSON.stringify(message ?? null))
    .digest('hex');
}
