/** A session goes while the window shows it. */
import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sessionIdOf } from '../../main/index/session-id.ts';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { commandLine } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

const DETAIL = /\/api\/sessions\/[0-9a-f]{16}$/;

async function openOneOfTwo() {
  const home = scratch();
  const paths = {
    open: putTranscript(home, 'open'),
    other: putTranscript(home, 'other', turns('other', 1, { from: 5 })),
  };
  const { run, dataDir } = commandLine(home);
  const { page, server } = await openWindow(home, { dataDir });
  const pane = page.getByRole('main');
  const go = (name) => page.goto(`${server.address}#/session/${sessionIdOf('claude-code', name)}/timeline`);
  await go('open');
  await pane.getByText('answer 0').waitFor();
  /** Makes the window fetch the session again, and that fail. */
  const failToRefetch = async () => {
    await page.route(DETAIL, (route) => route.fulfill({ status: 500, json: { error: 'The database is locked.' } }));
    const failed = page.waitForResponse(DETAIL);
    putTranscript(home, 'third', turns('third', 1, { from: 9 }));
    await failed;
    await page.locator('.session-row').getByText('question 9').waitFor();
  };
  const expectGone = async () => {
    await pane.getByText('This session is gone').waitFor();
    expect([await pane.getByRole('heading').count(), await pane.getByRole('link').count()]).toEqual([0, 0]);
    await expect.poll(() => page.title()).toBe('Carryover');
  };
  return { home, paths, run, page, pane, go, failToRefetch, expectGone };
}

test('one that is forgotten elsewhere leaves the pane, and no later failure brings it back', async () => {
  const { run, page, failToRefetch, expectGone } = await openOneOfTwo();
  await run('forget', 'open');
  await expectGone();
  expect(await seriousFindings(page)).toEqual([]);
  await failToRefetch();
  await expectGone();
});

test('Back leads to no header of one that was forgotten meanwhile', async () => {
  const { run, page, pane, go, expectGone } = await openOneOfTwo();
  await go('other');
  await pane.getByText('answer 5').waitFor();
  await run('forget', 'open');
  await expect.poll(() => page.locator('.session-row').count(), { timeout: 10_000 }).toBe(1);
  await page.goBack();
  await expectGone();
});

test('one that is deleted with no copy is gone until its file is back', async () => {
  const { home, paths, pane, expectGone } = await openOneOfTwo();
  rmSync(paths.open);
  await expectGone();
  putTranscript(home, 'open', turns('open', 2));
  await pane.getByText('answer 1').waitFor();
});

test('a passing failure leaves the session on screen', async () => {
  const { paths, page, pane, failToRefetch } = await openOneOfTwo();
  await failToRefetch();
  expect(await pane.innerText()).toContain('answer 0');
  await page.unroute(DETAIL);
  appendFileSync(paths.open, asText(turns('open', 1, { from: 1 })));
  await pane.getByText('answer 1').waitFor();
});

test('an address that never led to a session does not say that one is gone', async () => {
  const { pane, go } = await openOneOfTwo();
  await go('nobody');
  await pane.getByText('There is no session').waitFor();
});
