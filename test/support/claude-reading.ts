import type { Transcript } from './claude-store.ts';
import { indexHome } from './indexed.ts';
import { scratch } from './scratch.ts';

/** An empty home. Each `read` brings one index up to date with it, as a running app would. */
export function scratchStore() {
  const home = scratch();
  let indexed: Awaited<ReturnType<typeof indexHome>> | undefined;
  async function read() {
    await indexed?.refresh();
    indexed ??= await indexHome(home);
    const { events, problems, report } = indexed;
    const sessions = indexed.sessions().map((session) => ({ ...session, timeline: events(session) }));
    const session = (nativeId: string) => {
      const found = sessions.find((each) => each.nativeId === nativeId);
      if (!found) throw new Error(`No session ${nativeId} was read`);
      return found;
    };
    return { sessions, session, problems: problems(), unknown: sessions[0] && report(sessions[0])?.unknown };
  }
  return { home, read };
}

export async function readOne(transcript: Transcript) {
  const store = scratchStore();
  transcript.save(store.home);
  return (await store.read()).session(transcript.id);
}

export function outline({ timeline }) {
  return timeline.map(({ kind, text }) => `${kind}: ${text}`);
}

export function toolsOf({ timeline }) {
  return timeline.flatMap(({ tool }) => tool ?? []);
}
