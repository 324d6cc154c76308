/** Lines the two files of a task up. Their order is the evidence: the same words can be said many times. */
import { diffArrays } from 'diff';
import type { Item } from './item.ts';

export interface Merged {
  readonly panel?: Item;
  readonly api?: Item;
}

export function mergeItems(panel: readonly Item[], api: readonly Item[]): Merged[] {
  const twins = twinsOf(panel, api);
  const paired = new Set(twins.values());
  const merged: Merged[] = [];
  for (let [left, right] = [0, 0]; left < panel.length || right < api.length; ) {
    const [shown, sent] = [panel[left], api[right]];
    const sentIsAlone = sent !== undefined && !paired.has(sent);
    if (shown && !twins.has(shown) && !(sentIsAlone && isEarlier(sent, shown))) {
      merged.push({ panel: shown });
      left++;
    } else if (sentIsAlone) {
      merged.push({ api: sent });
      right++;
    } else {
      merged.push({ panel: shown, api: sent });
      [left, right] = [left + 1, right + 1];
    }
  }
  return merged;
}

function isEarlier(a: Item, b: Item): boolean {
  return a.at !== null && b.at !== null && a.at < b.at;
}

function twinsOf(panel: readonly Item[], api: readonly Item[]): Map<Item, Item> {
  const twins = new Map<Item, Item>();
  const comparable = (items: readonly Item[]): Item[] => items.filter(({ likeness }) => likeness !== undefined);
  for (const gap of align(comparable(panel), comparable(api), ({ likeness }) => likeness, twins)) {
    // Cline expands the mentions in a prompt, and shows a call's path in its own way. Replies it leaves alone.
    const reworded = (items: readonly Item[]): Item[] => items.filter((item) => roughly(item) !== undefined);
    align(reworded(gap.panel), reworded(gap.api), roughly, twins);
  }
  return twins;
}

function roughly({ events: [event] }: Item): string | undefined {
  if (event?.kind === 'tool') return event.tool.action;
  return event?.kind === 'prompt' || event?.kind === 'compaction' ? event.kind : undefined;
}

interface Gap {
  readonly panel: Item[];
  readonly api: Item[];
}

/** Adds the pairs that it finds to `twins`, and returns the stretches between them. */
function align(panel: Item[], api: Item[], markOf: (item: Item) => string | undefined, twins: Map<Item, Item>): Gap[] {
  const gaps: Gap[] = [{ panel: [], api: [] }];
  for (const { added, removed, count } of diffArrays(panel.map(markOf), api.map(markOf))) {
    const [shown, sent] = [added ? [] : panel.splice(0, count), removed ? [] : api.splice(0, count)];
    if (added || removed) {
      gaps.at(-1)?.panel.push(...shown);
      gaps.at(-1)?.api.push(...sent);
      continue;
    }
    for (const [index, item] of shown.entries()) twins.set(item, sent[index] ?? item);
    gaps.push({ panel: [], api: [] });
  }
  return gaps;
}
