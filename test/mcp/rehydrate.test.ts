import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sha256 } from '../../main/baton/ledger.ts';
import { edit, prompt, reply, repository, sessionWith } from '../support/baton.ts';
import { SAMPLE_ID } from '../support/indexed.ts';
import { connectMcp } from '../support/mcp.ts';
import { put, scratch } from '../support/scratch.ts';

const TOKEN = `ghp_${'aB3dE5gH7jK9'.repeat(3)}`;
const DESCRIBE = "export function describe(route) {\r\n\treturn 'é ' + unit(route);\r\n}\r";
const UNIT = 'function unit(route) {\r\n  return deepest(route);\r\n}\r';
const ROUTE = `export function length(route) {\r\n  return 2;\r\n}\r\n${DESCRIBE}\n${UNIT}\nfunction deepest() {\r\n  return '${TOKEN}';\r\n}\r\n`;
const STORY = [prompt('Fix the length.'), edit('src/route.js', 'return 1;', 'return 2;'), reply('Done.')];
const fenced = (code) => `\`\`\`javascript\n${code}\n\`\`\``;

async function setUp({ save = true, cwd = '' } = {}) {
  const { folder } = repository({
    'src/route.js': ROUTE,
    'src/other.js': 'function other() {}\n',
    '.env': 'A=plain\n',
  });
  const session = await sessionWith(STORY, { cwd: folder });
  if (save) await session.save();
  const ledgerPath = join(folder, '.carryover/ledger.json');
  return { folder, ledgerPath, id: session.id, ...(await connectMcp(session.home, join(folder, cwd))) };
}

test('gives folded code back byte for byte with one hop of callees, and both versions once it has changed', async () => {
  const { call, refusal, folder, id } = await setUp({ cwd: 'src' });
  const describe = (more) => call('rehydrate', { file: 'src/route.js', symbols: ['describe'], ...more });
  const opening = `From the baton of session ${id}, in ${folder}.\n\n## describe in src/route.js`;
  expect((await describe()).split('\n\n').join('|')).toBe(
    [
      ...opening.split('\n\n'),
      `Unchanged since the baton, lines 4-6:\n${fenced(DESCRIBE)}`,
      '## unit in src/route.js, called by describe',
      `Unchanged since the baton, lines 7-9:\n${fenced(UNIT)}`,
    ].join('|'),
  );
  const all = await call('rehydrate', { file: join(folder, 'src/route.js') });
  expect(all).toMatch(/## deepest[^#]*return '\[REDACTED:/);
  expect(await refusal('rehydrate', { file: 'src/route.js', symbols: ['nothing'] })).toBe(
    'The ledger has no symbol "nothing" in src/route.js. It has: length, describe, unit, deepest.',
  );

  const snapshot = `${opening}\n\nSnapshot from the baton, lines 4-6:\n${fenced(DESCRIBE)}\n\n`;
  const changed = DESCRIBE.replace('é', 'km');
  put(join(folder, 'src/route.js'), `${changed}\n${UNIT}\n`);
  expect(await describe()).toBe(
    `${snapshot}Current, changed since the baton, lines 1-3:\n${fenced(changed)}\n\n## unit in src/route.js, called by describe\n\nThe file has changed, but the snapshot and the current code are the same, lines 4-6:\n${fenced(UNIT)}`,
  );
  put(join(folder, 'src/route.js'), UNIT);
  expect(await describe({ include_callees: false })).toBe(
    `${snapshot}Current: the file has changed, and no longer has this symbol.`,
  );
  rmSync(join(folder, 'src/route.js'));
  expect(await describe({ include_callees: false })).toBe(
    `${snapshot}Current: the file is gone, or is not a source file inside the project.`,
  );
});

test('unfolds a baton that it served, and writes nothing to the project', async () => {
  const { call, refusal, read, folder, id } = await setUp({ save: false });
  expect(await refusal('rehydrate', { file: 'src/route.js' })).toContain('call get_baton first');
  const baton = await call('get_baton');
  expect(baton).toContain('export function describe(route) { … }');
  expect(await call('rehydrate', { file: 'src/route.js', session: id })).toContain(DESCRIBE);
  expect(await read('carryover://baton/current')).toBe(baton);
  expect((await read('carryover://ledger/index')).split('\n')).toEqual([
    `# Ledger of session ${id}`,
    '',
    '## src/route.js',
    '- length 1-3',
    '- describe 4-6, folded; calls: unit',
    '- unit 7-9, folded; calls: deepest; called-by: describe',
    '- deepest 10-12, folded; called-by: unit',
  ]);
  expect(await read('carryover://salience/report')).toMatch(/^- \d+% goal, included, \d+ tokens: Fix the length\.$/m);
  expect(existsSync(join(folder, '.carryover'))).toBe(false);
});

test('reads nothing that the ledger does not list, and nothing outside the project that it does', async () => {
  const { call, refusal, folder, ledgerPath } = await setUp();
  expect(await refusal('rehydrate', { file: 'src/other.js' })).toBe(
    "src/other.js is not among the project's files in a baton's ledger. These are: src/route.js.",
  );
  const outside = scratch();
  const PRIVATE = 'function describe() {\n  return "plain";\n}\n';
  const target = put(join(outside, 'private.js'), PRIVATE);
  symlinkSync(target, join(folder, 'link.js'));
  symlinkSync(outside, join(folder, 'linked'));
  symlinkSync(join(folder, '.env'), join(folder, 'env.js'));
  const ledger = JSON.parse(readFileSync(ledgerPath, 'utf8'));
  const symbol = { name: 'describe', startLine: 1, endLine: 3, folded: true, code: 'forged', calls: [], calledBy: [] };
  const lexical = [target, `../${outside.split('/').at(-1)}/private.js`];
  const linked = ['link.js', 'linked/private.js', 'env.js', '.env'];
  const files = [...lexical, ...linked].map((path) => ({ path, sha256: sha256(PRIVATE), symbols: [symbol] }));
  const calls = lexical.map((path) => ({ path, name: 'describe', startLine: 1 }));
  const route = { ...ledger.files[0], symbols: [{ ...symbol, startLine: 4, calls }] };
  put(ledgerPath, JSON.stringify({ ...ledger, files: [route, ...files] }));

  for (const file of lexical) expect(await refusal('rehydrate', { file })).toContain('is not among');
  for (const file of linked)
    expect((await call('rehydrate', { file })).split('```').at(-1)).toBe(
      '\n\nCurrent: the file is gone, or is not a source file inside the project.',
    );
  expect((await call('rehydrate', { file: 'src/route.js' })).split('\n\n').slice(2)).toEqual([
    `Unchanged since the baton, lines 4-6:\n${fenced(DESCRIBE)}`,
  ]);
});

test('names a ledger that it cannot read, and follows no link to one', async () => {
  const { refusal, read, ledgerPath } = await setUp();
  const good = readFileSync(ledgerPath, 'utf8');
  const cases = [
    ['{', 'it is not JSON'],
    [good.replace('"version": 1', '"version": 2'), 'version: Invalid input: expected 1'],
    [JSON.stringify({ ...JSON.parse(good), files: [{ path: 3 }] }), 'files.0.path: Invalid input'],
  ];
  for (const [text, cause] of cases) {
    put(ledgerPath, text);
    expect(await refusal('rehydrate', { file: 'src/route.js' })).toContain(
      `${ledgerPath} is not a ledger that this release can read: ${cause}`,
    );
  }
  rmSync(ledgerPath);
  symlinkSync(put(join(scratch(), 'ledger.json'), good), ledgerPath);
  await expect(read('carryover://ledger/index')).rejects.toThrow(`${ledgerPath} leads out of the project`);
});

test('takes a session by any name that the other tools take', async () => {
  const { call, refusal, id } = await setUp();
  for (const session of [id.slice(0, 6), SAMPLE_ID, 'last'])
    expect(await call('rehydrate', { file: 'src/route.js', session })).toContain(`From the baton of session ${id}`);
  expect(await refusal('rehydrate', { file: 'src/route.js', session: 'nobody' })).toContain('no session "nobody"');
});
