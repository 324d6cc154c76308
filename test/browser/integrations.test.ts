import { expect, test } from 'vitest';
import { prompt, reply } from '../support/baton.ts';
import { openWindow, seriousFindings } from '../support/browser.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { isRunning, standInManager } from '../support/service-manager.ts';

async function homeWithSession() {
  const home = scratch();
  await writeSample(home, 'codex', [prompt('Add a <b>cache</b> and run the tests.'), reply('On it.')], {
    title: 'Caching',
  });
  return home;
}

test('the first run offers the service, and Settings controls it and shows how to register the MCP server', async () => {
  const manager = standInManager();
  const { page, clipboard } = await openWindow(await homeWithSession(), { env: manager.env });
  await page.getByRole('checkbox', { name: /Also keep them while this window is closed/ }).check();
  expect([await seriousFindings(page), manager.calls()]).toEqual([[], '']);
  await page.getByRole('button', { name: 'Keep copies' }).click();
  await page.getByText('Carryover now runs in the background').waitFor();

  await page.getByRole('link', { name: 'Settings' }).click();
  const background = page.getByRole('region', { name: 'Background' });
  await background.getByText(`Process ${manager.pid()} under`).waitFor();
  const mcp = page.getByRole('region', { name: 'MCP server' });
  await mcp.getByText('Add this to ~/.codex/config.toml').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await mcp.getByLabel('Harness to register with').selectOption('Claude Code');
  await mcp.getByLabel('The agent may read').selectOption('all');
  await mcp.getByText('--all-projects').waitFor();
  await mcp.getByRole('button', { name: 'Copy text' }).click();
  await page.getByText('Text copied').waitFor();
  expect(JSON.parse(await clipboard()).mcpServers.carryover.args.slice(1, 3)).toEqual(['mcp', '--all-projects']);

  await background.getByRole('button', { name: 'Remove' }).click();
  await background.getByRole('button', { name: 'Install the service' }).waitFor();
  expect(isRunning(manager.pid())).toBe(false);
});

test("splits a session's request and a pasted one, and ticks tasks off", async () => {
  const { page, server } = await openWindow(await homeWithSession());
  const saved = async () =>
    (await server.api('task-plans')).map(({ tasks }) => tasks.map(({ text, done }) => [text, done]));
  await page.getByRole('link', { name: /Caching/ }).click();
  await page.getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Split the request into tasks' }).click();
  await page.getByRole('checkbox', { name: 'Add a <b>cache</b>' }).check();
  await page.getByText('1 of 2 done').waitFor();
  await page.getByRole('button', { name: 'Remove: Run the tests' }).click();
  await page.getByRole('textbox', { name: 'Request' }).fill('We use Postgres here. Find out why login is slow.');
  await page.getByRole('button', { name: 'Split into tasks' }).click();
  await page.getByText('Not taken as tasks: “We use Postgres here.”').waitFor();
  expect(await saved()).toEqual([[['Find out why login is slow', false]], [['Add a <b>cache</b>', true]]]);
  expect(await seriousFindings(page)).toEqual([]);

  await page
    .getByRole('region', { name: 'atlas', exact: true })
    .getByRole('button', { name: 'Remove', exact: true })
    .click();
  await page.getByRole('button', { name: 'Remove the plan' }).click();
  await expect.poll(saved).toEqual([[['Add a <b>cache</b>', true]]]);
});
