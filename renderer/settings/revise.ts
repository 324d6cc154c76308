import { act } from '../api/queries.ts';

let latest: Promise<unknown> = Promise.resolve();

/**
 * Changes a group of settings that is saved whole, and says whether that worked. Each change waits for the one before
 * and reads afresh: a click that leaves a field makes two at once, and what the page shows would undo the first.
 */
export function revise<Group>(
  read: () => Promise<Group>,
  change: (current: Group) => Partial<Group>,
  write: (next: Group) => Promise<unknown>,
): Promise<boolean> {
  const written = latest.then(read).then((current) => write({ ...current, ...change(current) }));
  latest = written.catch(() => {});
  return act(written);
}
