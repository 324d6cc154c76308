import type { Todo } from '../../../shared/events.ts';
import { asObjects, asString, lookup } from '../../../shared/json.ts';

const STATUSES: Readonly<Record<string, Todo['status']>> = {
  inprogress: 'in_progress',
  active: 'in_progress',
  doing: 'in_progress',
  completed: 'completed',
  complete: 'completed',
  done: 'completed',
  cancelled: 'cancelled',
  canceled: 'cancelled',
  abandoned: 'cancelled',
  deleted: 'cancelled',
  skipped: 'cancelled',
};

/** Whatever is not known to be started, finished or given up is still to do. */
export function todoStatus(status: unknown): Todo['status'] {
  const word = asString(status)
    ?.toLowerCase()
    .replace(/[^a-z]/g, '');
  return lookup(STATUSES, word) ?? 'pending';
}

/** Reads a list of objects that have a `status`, and their text under `textField`. */
export function todosOf(list: unknown, textField: string): Todo[] {
  return asObjects(list).flatMap((item) => {
    const text = asString(item[textField]);
    return text ? [{ text, status: todoStatus(item.status) }] : [];
  });
}
