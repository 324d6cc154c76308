/** What lines say about their session as a whole: where it ran, its title, and what it was forked from. */
import { asObject, asString } from '../../../shared/json.ts';
import type { Output } from '../decoder.ts';
import type { Line, State } from './state.ts';
import { mainKey } from './threads.ts';

export function noteTime(state: State, at: number): void {
  state.firstTime ??= at;
  if (at <= state.latestTime) return;
  state.latestTime = at;
  const counter = state.counters.at(-1);
  if (!counter || counter.until !== undefined) return;
  counter.until = at;
  state.countersStale = true;
}

export function noteFacts(line: Line): void {
  const { value, thread, session } = line;
  const { told } = thread;
  if (!thread.opened) open(line);
  // Later lines follow the shell's `cd`, but the session belongs to where it began.
  if (!told.cwd && typeof value.cwd === 'string') {
    told.cwd = value.cwd;
    session.describe({ cwd: told.cwd });
  }
  if (value.gitBranch !== told.branch && value.gitBranch && typeof value.gitBranch === 'string') {
    told.branch = value.gitBranch;
    session.describe({ branch: told.branch });
  }
  if (value.version !== told.version && typeof value.version === 'string') {
    told.version = value.version;
    session.describe({ harnessVersion: told.version });
  }
  if (!told.desktop && asString(value.entrypoint)?.startsWith('claude-desktop')) {
    told.desktop = true;
    session.describe({ harness: 'claude-desktop' });
  }
  if (!thread.isSubagent) noteOrigin(line);
}

function open({ state, thread, session, key, at }: Line): void {
  thread.opened = true;
  if (!thread.isSubagent) {
    session.describe({ nativeId: thread.key, sharesKeys: true, lineage: key, openedAt: state.firstTime });
    return;
  }
  session.describe({
    nativeId: thread.agentId,
    title: thread.warmup ? 'Warm-up' : undefined,
    // A subagent can begin with a copy of its parent's history.
    sharesKeys: true,
    parent: { key: mainKey(state), relation: 'subagent' },
    resumeHandle: state.sessionId,
    openedAt: at ?? undefined,
  });
}

/** Copied lines can name several ancestors, oldest first, so the last one named is the parent. */
function noteOrigin({ value, state, thread, session, at }: Line): void {
  const origin = asString(asObject(value.forkedFrom).sessionId ?? value.requestSessionId ?? value.sessionId);
  if (!origin || origin === thread.key) return;
  if (state.fork?.parent !== origin) session.describe({ parent: { key: origin, relation: 'fork' } });
  state.fork = {
    parent: origin,
    copiedUntil: at ?? 0,
    copying: true,
    lacksRequests: state.fork?.lacksRequests ?? false,
  };
}

/** For each line that the person typed. The first after the copied history is when a fork was opened. */
export function noteOwnInput({ value, state, session, at }: Line): void {
  if (!state.fork?.copying || value.forkedFrom) return;
  state.fork.copying = false;
  state.fork.lacksRequests = state.hasCompacted === true || Object.keys(state.delegations).length > 0;
  session.describe({ openedAt: at ?? undefined });
}

export function settleFacts({ main, subagents, titles, projectPath }: State, out: Output): void {
  const title = titles.app || titles.custom || titles.customFile || titles.generated || undefined;
  if (main?.opened) out.session(main.key).describe({ title, projectPath });
  if (projectPath === undefined) return;
  for (const { key, opened } of Object.values(subagents)) if (opened) out.session(key).describe({ projectPath });
}
