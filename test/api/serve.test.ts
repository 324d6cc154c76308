import { appendFileSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { shellLine } from '../../shared/shell.ts';
import { writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

const PATIENCE = { timeout: 60_000 };

function statusOf(url, headers = {}) {
  return new Promise((resolve, reject) => {
    request(url, { headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

test('a wrong token, Host or Origin is refused', async () => {
  const { address } = await startServer(scratch());
  const url = `${address}api/status`;
  const { origin } = new URL(address);
  expect({
    right: await statusOf(url, { Origin: origin }),
    noToken: await statusOf(`${origin}/api/status`),
    wrongToken: await statusOf(`${address.slice(0, -2)}!/api/status`),
    wrongHost: await statusOf(url, { Host: 'example.com' }),
    wrongOrigin: await statusOf(url, { Origin: 'http://127.0.0.1:1' }),
    outsideTheWindow: await statusOf(`${address}assets/..%2f..%2fmain%2fcli.cjs`),
  }).toEqual({ right: 200, noToken: 401, wrongToken: 401, wrongHost: 403, wrongOrigin: 403, outsideTheWindow: 404 });
});

test('a store that did not exist, a new day of folders and an appended line all arrive unasked', async () => {
  const home = scratch();
  const server = await startServer(home);
  await server.settled();
  const counts = async () =>
    (await server.api('sessions?order=title')).rows.map(({ title, prompts }) => `${title} ${prompts}`);

  const path = putTranscript(home, 's');
  await expect.poll(counts, PATIENCE).toEqual(['question 0 1']);
  appendFileSync(path, asText(turns('s', 1, { from: 1 })));
  await expect.poll(counts, PATIENCE).toEqual(['question 0 2']);

  const prompt = { kind: 'prompt', text: 'x' };
  await writeSample(home, 'codex', [prompt]);
  await expect.poll(counts, PATIENCE).toEqual(['question 0 2', 'x 1']);
  const nextYear = { id: '11111111-1111-4111-a111-111111111111', startedAt: Date.UTC(2027, 0, 1) };
  await writeSample(home, 'codex', [{ ...prompt, text: 'y' }], nextYear);
  await expect.poll(counts, PATIENCE).toEqual(['question 0 2', 'x 1', 'y 1']);
  await writeSample(home, 'codex', [{ ...prompt, text: 'y' }, { kind: 'reply', text: 'ok' }, prompt], nextYear);
  await expect.poll(counts, PATIENCE).toEqual(['question 0 2', 'x 1', 'y 2']);
});

test('a resume command keeps every word one word, and an id that is an option gives none', async () => {
  const home = scratch();
  putTranscript(home, '--dangerously-skip-permissions');
  const server = await startServer(home);
  await server.settled();
  const [{ id }] = (await server.api('sessions')).rows;
  expect((await server.api(`sessions/${id}`)).resume).toEqual({ unavailable: expect.stringContaining('not safe') });

  const command = ['claude', '--resume', '$(id)'];
  expect(shellLine(command, "/work/it's; here", 'linux')).toBe("cd '/work/it'\\''s; here' && claude --resume '$(id)'");
  expect(shellLine(command, '/mnt/d/work/app', 'win32')).toBe(
    "Set-Location -LiteralPath D:\\work\\app; if ($?) { claude --resume '$(id)' }",
  );
});
