/** What OpenClaw keeps about sessions outside their transcripts, in either generation of its store. */
import { asCount, asObject, asString, asTime, type JsonObject } from '../../../shared/json.ts';

export interface Registered {
  readonly id: string;
  /** The key of the conversation, which passes from id to id. */
  readonly key?: string;
  readonly isCurrent: boolean;
  readonly startedAt: number | null;
  readonly title?: string;
  readonly contextWindow?: number;
  /** A key, not an id. */
  readonly spawnedBy?: string;
  readonly previousId?: string;
  readonly forkedFromId?: string;
  readonly reason?: string;
}

/** From a value of `sessions.json`, or the same in `entry_json`. Nothing else of it is kept. */
export function registeredOf(key: string | undefined, id: string, entry: JsonObject): Registered {
  return {
    id,
    key,
    isCurrent: true,
    startedAt: asTime(entry.sessionStartedAt),
    title: asString(entry.label) || asString(entry.displayName),
    contextWindow: asCount(entry.contextTokens),
    spawnedBy: asString(entry.spawnedBy),
  };
}

export function registeredIn(sessionsJson: unknown): Registered[] {
  return Object.entries(asObject(sessionsJson)).flatMap(([key, value]) => {
    const id = asString(asObject(value).sessionId);
    return id ? [registeredOf(key, id, asObject(value))] : [];
  });
}

type Hints = Record<string, string>;

/** Turns keys into ids, across all agents, since one agent can spawn another. The first entry for an id counts. */
export function hintsById(register: readonly Registered[]): Map<string, Hints> {
  const sessions = [...new Map(register.toReversed().map((session) => [session.id, session])).values()];
  const byKey = new Map<string | undefined, Registered[]>();
  for (const session of sessions.toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0))) {
    if (!byKey.get(session.key)?.push(session)) byKey.set(session.key, [session]);
  }
  const hints = new Map<string, Hints>();
  const children = new Map<string, [key: string, id: string][]>();
  for (const session of sessions) {
    const { id, key, spawnedBy, startedAt } = session;
    // Of the ids that the parent's key has had, the one that it had then.
    const spawner = spawnedBy
      ? byKey.get(spawnedBy)?.findLast((held) => (held.startedAt ?? 0) <= (startedAt ?? Number.POSITIVE_INFINITY))
      : undefined;
    if (spawner && key && !children.get(spawner.id)?.push([key, id])) children.set(spawner.id, [[key, id]]);
    hints.set(id, {
      ...(spawnedBy ? { parent: spawner?.id ?? spawnedBy, relation: 'subagent' } : predecessorOf(session)),
      ...(session.isCurrent && key && { key }),
      ...(session.title && { title: session.title }),
      ...(session.contextWindow && { contextWindow: String(session.contextWindow) }),
    });
  }
  for (const [id, own] of children) hints.set(id, { ...hints.get(id), children: JSON.stringify(own.sort()) });
  return hints;
}

function predecessorOf({ previousId, forkedFromId, reason }: Registered): Hints {
  if (reason === 'reset' || reason === 'rollover') return {};
  const parent = previousId ?? forkedFromId;
  return parent ? { parent, relation: reason === 'compaction' ? 'continuation' : 'fork' } : {};
}
