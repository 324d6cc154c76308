const SESSIONS_REMEMBERED = 3;

/** What a thread has worked out about the sessions that it was last asked about. */
export class SessionMemory<Value> {
  private readonly byOwner = new WeakMap<object, Map<string, Value>>();
  private readonly most: number;

  constructor(most: number = SESSIONS_REMEMBERED) {
    this.most = most;
  }

  /**
   * Stores and returns what `renew` makes of the last value. If it throws, the last value is forgotten. `owner` is the
   * context or the index that the session is in.
   */
  update(owner: object, id: string, renew: (last: Value | undefined) => Value): Value {
    const values = this.byOwner.get(owner) ?? new Map<string, Value>();
    this.byOwner.set(owner, values);
    const last = values.get(id);
    values.delete(id);
    const value = renew(last);
    values.set(id, value);
    for (const oldest of [...values.keys()].slice(0, -this.most)) values.delete(oldest);
    return value;
  }
}
