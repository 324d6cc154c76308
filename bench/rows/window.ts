/** What a window asks of its API. Drawing is not in these times: see `drawn.ts`. */
import { setTimeout as pause } from 'node:timers/promises';
import { RULES_STAGE } from '../../main/engine/stages.ts';
import { applyChanges } from '../../renderer/timeline/outline.ts';
import type { SessionPage } from '../../shared/session-list.ts';
import type { WindowStatus } from '../../shared/status.ts';
import { type Opening, type OutlineChanges, PAGE_EVENTS, type TimelineEvent } from '../../shared/timeline.ts';
import { type Folders, type Server, withServer } from '../product.ts';
import { againstFloor, againstLimit, againstMemoryCap, megabytes, type Result, timed } from '../result.ts';
import type { Trial } from '../trial.ts';

export const QUERY_LIMIT_MS = 100;
export const ARRIVAL_LIMIT_MS = 500;
const ROUNDS = 60;
const BETWEEN_ROUNDS_MS = 200;
const APPENDS = 20;
const LONG_OPENINGS = 20;
const IDLE_MS = 20_000;
/** In the minute after its last work, each thread collects its garbage a few times. That belongs to the work. */
const WINDING_DOWN_MS = 75_000;
/** The process's own sockets and wake-ups count as reads. One page of a database is more. */
const IDLE_NOISE_BYTES = 4096;

/** Checking compactions is no part of `index`. It goes on behind a window, and queries must be quick meanwhile. */
function isBusy({ phase, stages }: WindowStatus): boolean {
  return phase !== 'idle' || Object.keys(stages).some((name) => name !== RULES_STAGE.name);
}

/** Stages begin a moment after reading ends, so one quiet answer proves nothing. */
export async function settle(server: Server): Promise<void> {
  for (let quiet = 0; quiet < 4; quiet = isBusy(await server.status()) ? 0 : quiet + 1) await pause(500);
}

function lastPage(server: Server, id: string, { count }: OutlineChanges): Promise<TimelineEvent[]> {
  return server.get(`sessions/${id}/event-pages/${Math.floor(Math.max(0, count - 1) / PAGE_EVENTS)}`);
}

async function open(server: Server, id: string): Promise<TimelineEvent[]> {
  const [{ outline }] = await Promise.all([
    server.get<Opening>(`sessions/${id}/opening`),
    server.get(`sessions/${id}`),
  ]);
  applyChanges(undefined, outline);
  return lastPage(server, id, outline);
}

/** Each round takes a session from further down the list by size, and searches for words that it holds. */
async function browse(server: Server, when: string, goesOn: () => Promise<boolean>): Promise<Result[]> {
  const [lists, opens, searches, typed]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (let round = 0; round < ROUNDS && (await goesOn()); round++) {
    const { total } = await server.get<SessionPage>('sessions?limit=1');
    const offset = Math.floor((round / ROUNDS) * total);
    lists.push(await timed(() => server.get(`sessions?offset=${offset}`)));
    const [session] = (await server.get<SessionPage>(`sessions?order=events&limit=1&offset=${offset}`)).rows;
    if (!session) throw new Error('The list is empty');
    let events: TimelineEvent[] = [];
    opens.push(await timed(async () => (events = await open(server, session.id))));
    const words = events.flatMap(({ text }) => text.match(/\p{L}{3,}/gu) ?? []);
    const word = words[round % words.length];
    if (!word) continue;
    const search = (query: string): Promise<number> =>
      timed(() => server.get(`search?query=${encodeURIComponent(query)}`));
    searches.push(await search(word));
    const pair = `${word} ${words.at(-1 - (round % words.length))}`;
    typed.push(await search(pair.slice(0, 2 + (round % (pair.length - 1)))));
  }
  return [
    againstLimit(`A page of the list${when}`, lists, QUERY_LIMIT_MS),
    againstLimit(`Open a session${when}`, opens, QUERY_LIMIT_MS),
    againstLimit(`A search${when}`, searches, QUERY_LIMIT_MS),
    againstLimit(`A search that is half typed${when}`, typed, QUERY_LIMIT_MS),
  ];
}

async function startAndBrowse(folders: Folders): Promise<{ listedMs: number; meanwhile: Result[] }> {
  const began = performance.now();
  return withServer(folders, async (server) => {
    let status = await server.status();
    while ((await server.get<SessionPage>('sessions')).total === 0) {
      if (!isBusy(status)) throw new Error(`No session was found under ${folders.home}`);
      status = await server.status(status);
    }
    const listedMs = performance.now() - began;
    const whileIndexing = await browse(server, ', while indexing', async () => {
      await pause(BETWEEN_ROUNDS_MS);
      return isBusy(await server.status());
    });
    const memory = againstMemoryCap('Peak memory meanwhile', (await server.spending()).peakBytes);
    return { listedMs, meanwhile: [...whileIndexing, memory] };
  });
}

export async function firstStart(trial: Trial): Promise<Result[]> {
  const folders = { home: (await trial.history()).home, dataDir: trial.emptyFolder() };
  const [{ listedMs, meanwhile }, floorMs] = await trial.withFloor(() => startAndBrowse(folders));
  return [againstFloor('First start: newest sessions listed', listedMs, floorMs, 0.4), ...meanwhile];
}

export async function queries(trial: Trial): Promise<Result[]> {
  return withServer(await trial.indexed(), async (server) => {
    await settle(server);
    return browse(server, '', async () => true);
  });
}

export async function append(trial: Trial): Promise<Result[]> {
  const { folders, addPrompt, peakBytes } = await trial.longSession();
  const subject = `a ${megabytes(trial.sizes.longSessionBytes)} session`;
  return withServer(folders, async (server) => {
    await settle(server);
    const id = (await server.get<SessionPage>('sessions')).rows[0]?.id ?? '';
    const [opens, arrivals]: [number[], number[]] = [[], []];
    while (opens.length < LONG_OPENINGS) opens.push(await timed(() => open(server, id)));
    let outline = await server.get<OutlineChanges>(`sessions/${id}/outline`);
    while (arrivals.length < APPENDS) {
      let status = await server.status();
      const [text, began] = [`Appended prompt ${arrivals.length}`, performance.now()];
      addPrompt(text);
      for (const { count } = outline; outline.count === count; ) {
        if (performance.now() - began > 60_000) throw new Error('An appended line never arrived');
        const { version } = status;
        status = await server.status(status);
        if (status.version === version) continue;
        outline = await server.get(
          `sessions/${id}/outline?generation=${outline.generation}&revision=${outline.revision}`,
        );
      }
      if ((await lastPage(server, id, outline)).at(-1)?.text !== text) throw new Error('Another line arrived');
      arrivals.push(performance.now() - began);
      await pause(1000);
    }
    return [
      againstLimit(`A line appended to ${subject} arrives`, arrivals, ARRIVAL_LIMIT_MS),
      againstLimit(`Open ${subject}`, opens, QUERY_LIMIT_MS),
      againstMemoryCap(`Peak memory of \`index\` on ${subject}`, peakBytes),
    ];
  });
}

export async function many(trial: Trial): Promise<Result[]> {
  const folders = await trial.manySessions();
  const subject = `${trial.sizes.manySessions.toLocaleString('en')} sessions`;
  return withServer(folders, async (server) => {
    await settle(server);
    await pause(WINDING_DOWN_MS);
    // An open window always has a poll waiting. It ends with the server.
    server.status(await server.status()).catch(() => {});
    await pause(200);
    const [before, readBefore] = [await server.spending(), server.bytesRead()];
    await pause(IDLE_MS);
    const [readAfter, after] = [server.bytesRead(), await server.spending()];
    const share = (100 * (after.cpuMs - before.cpuMs)) / IDLE_MS;
    const read = readAfter === undefined || readBefore === undefined ? undefined : readAfter - readBefore;
    const idle = {
      what: `Idle, with ${subject} and one that always fails`,
      target: 'no reads, under 1% CPU',
      measured: `${read ?? 'unknown'} bytes read, ${share.toFixed(2)}% CPU`,
      met: share < 1 && (read === undefined ? undefined : read < IDLE_NOISE_BYTES),
    };
    return [idle, ...(await browse(server, `, among ${subject}`, async () => true))];
  });
}
