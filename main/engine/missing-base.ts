import { familyOf } from '../harnesses/harness.ts';
import { harnessNamed } from '../harnesses/registry.ts';
import { chainOf } from '../index/query/events.ts';
import type { IndexedSession } from '../index/query/sessions.ts';
import { sessionIdOf } from '../index/session-id.ts';
import type { Context } from './context.ts';

export function isBaseMissing({ index }: Context, session: IndexedSession): boolean {
  return Boolean(chainOf(index, session)[0]?.link.facts.base);
}

/** A warning for a session whose history begins in one that we do not have. If that was forgotten, its file may remain. */
export function missingBaseNote({ index }: Context, session: IndexedSession): string | undefined {
  const { base, parent } = chainOf(index, session)[0]?.link.facts ?? {};
  // A continuation goes on from a summary, so its harness needs nothing before it.
  if (!base || !parent || parent.relation === 'continuation') return undefined;
  const harness = harnessNamed(session.harness);
  const id = sessionIdOf(familyOf(harness), parent.key).slice(0, 8);
  return `It begins in session ${id}, of which Carryover has no copy. Unless ${harness.name} still has that one, resuming can fail or lack that history.`;
}
