/** The window itself in headless Chromium, which draws in software on the same cores as the product. */
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { SessionPage } from '../../shared/session-list.ts';
import { launchChromium } from '../chromium.ts';
import { type Folders, type Server, withServer } from '../product.ts';
import { againstLimit, megabytes, type Result, timed } from '../result.ts';
import type { Trial } from '../trial.ts';
import { ARRIVAL_LIMIT_MS, QUERY_LIMIT_MS, settle } from './window.ts';

const ROUNDS = 20;
const BETWEEN_ROUNDS_MS = 1000;
const LOADED_ROWS = 2000;
const SCROLLED_FRAMES = 60;

/** A fresh page, which has nothing of any session yet. The question about the archive is put off. */
async function visit(page: Page, address: string): Promise<void> {
  await page.goto('about:blank');
  await page.goto(address);
  await page.locator('.app').waitFor();
  await pause(BETWEEN_ROUNDS_MS);
  if (await page.getByRole('dialog').isVisible()) await page.keyboard.press('Escape');
  await pause(BETWEEN_ROUNDS_MS);
}

async function withWindow<Value>(
  folders: Folders,
  work: (page: Page, server: Server) => Promise<Value>,
): Promise<Value> {
  const browser = await launchChromium();
  try {
    return await withServer(folders, async (server) => {
      await settle(server);
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await visit(page, server.address);
      await page.locator('.timeline-row').first().waitFor();
      return work(page, server);
    });
  } finally {
    await browser.close();
  }
}

/** From a change of address to the first frame in which every row of a new timeline has its text. */
function opening(page: Page, id: string): Promise<number> {
  return page.evaluate(async (session) => {
    const [earlier, start] = [document.querySelector('.timeline'), performance.now()];
    location.hash = `#/session/${session}`;
    do await new Promise(requestAnimationFrame);
    while (
      earlier?.isConnected ||
      !document.querySelector('.timeline-row') ||
      document.querySelector('.timeline-waiting')
    );
    return performance.now() - start;
  }, id);
}

export async function drawnHistory(trial: Trial): Promise<Result[]> {
  return withWindow(await trial.indexed(), async (page, server) => {
    const {
      total,
      rows: [shown],
    } = await server.get<SessionPage>('sessions?limit=1');
    const opens: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const offset = Math.floor((round / ROUNDS) * total);
      const [session] = (await server.get<SessionPage>(`sessions?order=events&limit=1&offset=${offset}`)).rows;
      if (!session?.events || session.id === shown?.id || total < ROUNDS) continue;
      await pause(BETWEEN_ROUNDS_MS);
      opens.push(await opening(page, session.id));
    }
    return [againstLimit('Open a session, drawn', opens, QUERY_LIMIT_MS)];
  });
}

export async function drawnLongSession(trial: Trial): Promise<Result[]> {
  const { folders, addPrompt } = await trial.longSession();
  const subject = `a ${megabytes(trial.sizes.longSessionBytes)} session`;
  return withWindow(folders, async (page, server) => {
    const id = (await server.get<SessionPage>('sessions')).rows[0]?.id ?? '';
    const [opens, arrivals]: [number[], number[]] = [[], []];
    while (opens.length < ROUNDS) {
      await visit(page, `${server.address}#/settings`);
      opens.push(await opening(page, id));
    }
    await page.keyboard.press('End');
    while (arrivals.length < ROUNDS) {
      await pause(BETWEEN_ROUNDS_MS);
      const text = `Drawn prompt ${arrivals.length}.`;
      const isShown = (sought: string): boolean | undefined =>
        document.querySelector('.timeline')?.textContent.includes(sought);
      arrivals.push(
        await timed(() => {
          addPrompt(text);
          return page.waitForFunction(isShown, text);
        }),
      );
    }
    return [
      againstLimit(`Open ${subject}, drawn`, opens, QUERY_LIMIT_MS),
      againstLimit(`A line appended to ${subject}, drawn`, arrivals, ARRIVAL_LIMIT_MS),
    ];
  });
}

export async function drawnList(trial: Trial): Promise<Result[]> {
  return withWindow(await trial.manySessions(), async (page) => {
    const rows = Math.min(LOADED_ROWS, trial.sizes.manySessions >> 1);
    const frames = await page.locator('.session-list').evaluate(
      async (list, wanted) => {
        const frame = (): Promise<unknown> => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        const rowHeight = list.querySelector('.session-row')?.clientHeight ?? 1;
        for (; list.scrollHeight < wanted.rows * rowHeight; await frame()) list.scrollTop = list.scrollHeight;
        const times: number[] = [];
        while (times.length < wanted.frames) {
          const start = performance.now();
          list.scrollTop -= 2 * rowHeight;
          await frame();
          times.push(performance.now() - start);
        }
        return times;
      },
      { rows, frames: SCROLLED_FRAMES },
    );
    return [
      againstLimit(`A frame of scrolling the list, ${rows.toLocaleString('en')} rows down`, frames, QUERY_LIMIT_MS),
    ];
  });
}
