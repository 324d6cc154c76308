import * as z from 'zod';

/** The window's name for one of its requests. */
export const ticket = z.string().max(64).optional();

const waits = new Map<string, AbortController>();

/**
 * Gives `work` a signal for when nothing waits for it any more. A browser says so by dropping the request, but Electron
 * does not pass that on, so the window also gives up the request's ticket.
 */
export async function whileAwaited<Value>(
  request: Request,
  name: string | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const wait = new AbortController();
  request.signal.addEventListener('abort', () => wait.abort());
  if (name) waits.set(name, wait);
  try {
    return await work(wait.signal);
  } finally {
    if (name) waits.delete(name);
  }
}

export function giveUp(name: string): void {
  waits.get(name)?.abort();
}
