import { expect, test } from 'vitest';
import { SEARCH_STAGE } from '../../main/engine/stages.ts';
import { MASK } from '../../shared/redaction.ts';
import { PASSWORD, TOKEN } from '../support/secrets.ts';
import { sessionApi } from '../support/session-api.ts';

const CONTENT = `# keys\n${TOKEN}\n`;
const STEPS = [
  { kind: 'prompt', text: `Use ${TOKEN}` },
  { kind: 'read', path: '.env', content: CONTENT },
];
const MOMENT = 'path=/work/atlas/.env&seq=1&side=after';

async function masked() {
  const api = await sessionApi(STEPS);
  const views = ['/sessions', 'event-pages/0', 'events/1/records/1', `files/version?${MOMENT}`, `/sessions/${TOKEN}`];
  const look = () => Promise.all(views.map(api.text));
  const before = await look();
  await api.request('/masking', 'PUT', { maskSecrets: true });
  return { ...api, before, after: await look() };
}

test('titles, events, raw records, files and errors differ only by a mask of the same length', async () => {
  const { before, after } = await masked();
  expect(before.filter((body) => !body.includes(TOKEN))).toEqual([]);
  expect(after).toEqual(before.map((body) => body.replaceAll(TOKEN, MASK.repeat(TOKEN.length))));
});

test('what is saved is not masked, and a mask is never stored', async () => {
  const { text, request, sessions } = await masked();
  expect(await text(`files/content?${MOMENT}`)).toBe(CONTENT);
  expect(await text('export?format=markdown&redact=false')).toContain(TOKEN);
  const rename = async (title) => (await request(`/sessions/${sessions()[0].id}`, 'PATCH', { title })).status;
  expect([await rename('Keys'), await rename(`Use ${MASK.repeat(40)}`), sessions()[0].title]).toEqual([
    200,
    400,
    'Keys',
  ]);
});

test('a snippet that is cut between a password and its label hides it, and keeps its highlight', async () => {
  const text = `The password: ${PASSWORD} opens zebra`;
  const { engine, get, request } = await sessionApi([STEPS[0], { kind: 'reply', text }]);
  await engine.indexer.runStages([SEARCH_STAGE]);
  await request('/masking', 'PUT', { maskSecrets: true });
  const { sessions } = await get('/search?query=zebra');
  const { text: shown, marks } = sessions[0].hits[0].snippet;
  expect([shown.includes(PASSWORD), marks.map((mark) => shown.slice(...mark))]).toEqual([false, ['zebra']]);
});
