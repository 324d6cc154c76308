/** The shape of a session's tree of entries, in a few bytes for each, since it is saved with every append. */
import type { SessionOutput } from '../decoder.ts';

/** Nodes are numbered in the order of the file, from the header's 0. */
export interface Tree {
  readonly keys: string[];
  readonly eventCounts: number[];
  /** Only for nodes whose parent is not the node before them. */
  readonly parents: Record<number, number>;
  /** Nodes that a `context_edit` hid from the model or reworded. */
  readonly edited: number[];
  abandoned: number[];
  hasNewBranch: boolean;
}

const NO_NODE = -1;

export function newTree(): Tree {
  return { keys: [], eventCounts: [], parents: {}, edited: [], abandoned: [], hasNewBranch: false };
}

/** An id is unique only in its file. With the time, it also tells a fork's copies from its own entries. */
export function entryKey(id: string | number, at: number | null): string {
  return `${id}@${at?.toString(36) ?? ''}`;
}

export function eventKey(ofEntry: string, position: number): string {
  return position === 0 ? ofEntry : `${ofEntry}/${position}`;
}

export function eventKeysOf(tree: Tree, node: number): string[] {
  return Array.from({ length: tree.eventCounts[node] ?? 0 }, (_, at) => eventKey(tree.keys[node] ?? '', at));
}

export function findNode(tree: Tree, id: unknown): number | undefined {
  if (typeof id !== 'string') return undefined;
  const prefix = `${id}@`;
  const node = tree.keys.findLastIndex((key) => key.startsWith(prefix));
  return node === NO_NODE ? undefined : node;
}

/** A parent that is not to be found was on a damaged line, which is no reason to give up all before it. */
export function addNode(tree: Tree, key: string, parentId: unknown): number {
  const node = tree.keys.length;
  const parent = parentId === null ? NO_NODE : (findNode(tree, parentId) ?? node - 1);
  if (parent !== node - 1) {
    tree.parents[node] = parent;
    tree.hasNewBranch = true;
  }
  tree.keys.push(key);
  tree.eventCounts.push(0);
  return node;
}

/** The node and its ancestors, oldest first. */
export function pathTo(tree: Tree, tip: number): number[] {
  const path: number[] = [];
  for (let node = tip; node > NO_NODE; node = tree.parents[node] ?? node - 1) path.push(node);
  return path.reverse();
}

/** The live conversation is the path to the last entry. A branch that was left can be taken up again. */
export function markAbandoned(tree: Tree, session: SessionOutput): void {
  if (!tree.hasNewBranch) return;
  const live = new Set(pathTo(tree, tree.keys.length - 1));
  const before = new Set(tree.abandoned);
  tree.abandoned = [...tree.keys.keys()].filter((node) => !live.has(node) && tree.eventCounts[node]);
  tree.hasNewBranch = false;
  const changed = [
    ...tree.abandoned.filter((node) => !before.has(node)),
    ...[...before].filter((node) => live.has(node)),
  ];
  for (const node of changed) {
    for (const key of eventKeysOf(tree, node)) session.setAbandoned(!live.has(node), key, key);
  }
}
