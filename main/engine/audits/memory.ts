import type { Context } from '../context.ts';

const SESSIONS_REMEMBERED = 3;

/** What a thread has worked out about the sessions that it was last asked about. */
export class SessionMemory<Value> {
  private readonly byContext = new WeakMap<Context, Map<string, Value>>();

  /** Stores and returns what `renew` makes of the last value. If it throws, the last value is forgotten. */
  update(context: Context, id: string, renew: (last: Value | undefined) => Value): Value {
    const values = this.byContext.get(context) ?? new Map<string, Value>();
    this.byContext.set(context, values);
    const last = values.get(id);
    values.delete(id);
    const value = renew(last);
    values.set(id, value);
    for (const oldest of [...values.keys()].slice(0, -SESSIONS_REMEMBERED)) values.delete(oldest);
    return value;
  }
}
