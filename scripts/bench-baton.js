// How small and how quick the baton of a 70,000-token session is. The session works on a git repository made of this
// project's own source files, so the working tree and the skeletons are part of the time.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

const SESSION_TOKENS = 70_000;
const RUNS = 31;
const RULES = ['Never touch the generated files', 'Do not add dependencies', 'Always run the tests before a commit'];

async function loadProduct() {
  const contents = `
    export { Engine } from './main/engine/engine.ts';
    export { harnessNamed } from './main/harnesses/registry.ts';
    export { listSessions } from './main/index/query/session-list.ts';`;
  const outfile = resolve('dist/bench/baton.js');
  const stdin = { contents, resolveDir: '.' };
  await build({ stdin, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  return import(pathToFileURL(outfile).href);
}

/** Each turn reads four files, then edits one. Every third first tries an edit that fails and is undone. */
function turnOf(number, files) {
  const [{ path, content }] = files;
  const before = /^ +return .+;$/m.exec(content)?.[0] ?? content.split('\n')[0];
  const edit = (call) => ({ kind: 'edit', path, before, after: `  ${call}('step-${number}');\n${before}` });
  const shell = (command, output, exitCode) => ({ kind: 'shell', command, output, exitCode });
  const deadEnd = [
    edit('trace'),
    shell('npm test', `ReferenceError: trace is not defined\n    at step (${path}:12:3)`, 1),
    shell(`git checkout -- ${path}`, '', 0),
  ];
  return [
    { kind: 'prompt', text: `Add a debug log to ${path}.${RULES[number] ? ` ${RULES[number]}.` : ''}` },
    ...files.map((file) => ({ kind: 'read', ...file })),
    ...(number % 3 === 0 ? deadEnd : []),
    edit('console.debug'),
    shell('npm test', 'Tests: 214 passed', 0),
    { kind: 'reply', text: `${path} has its debug log, and the tests pass.` },
  ];
}

function writeProject(cwd) {
  const paths = readdirSync('main', { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .sort();
  const steps = [];
  const put = (path, content) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  };
  let tokens = 0;
  for (let number = 0; tokens < SESSION_TOKENS; number++) {
    const files = paths.splice(0, 4).map((path) => ({ path, content: readFileSync(join('main', path), 'utf8') }));
    for (const { path, content } of files) put(path, content);
    for (const { kind, ...step } of turnOf(number, files)) {
      tokens += countTokens(Object.values(step).join('\n'), { disallowedSpecial: new Set() });
      steps.push({ kind, ...step });
    }
  }
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], { cwd });
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Begin'],
  ])
    git(...args);
  for (const { path, before, after } of steps.filter((step) => step.after?.includes('console.debug'))) {
    put(
      path,
      readFileSync(join(cwd, path), 'utf8').replace(before, () => after),
    );
  }
  return { steps, tokens };
}

async function timed(work) {
  const start = performance.now();
  return { result: await work(), ms: performance.now() - start };
}

const folder = mkdtempSync(join(tmpdir(), 'carryover-bench-'));
const [home, dataDir, cwd] = ['home', 'data', 'project'].map((name) => join(folder, name));
try {
  const { Engine, harnessNamed, listSessions } = await loadProduct();
  const { steps, tokens } = writeProject(cwd);
  const writer = await harnessNamed('claude-code').sampleWriter();
  await writer.write(home, { id: '5e0f7a52-9c41-4d6b-8a37-2b1c9d8e7f60', cwd, startedAt: Date.UTC(2026, 0, 5), steps });
  const engine = new Engine({ home, dataDir, storeEnv: {} }, 'never');
  await engine.indexer.refresh();
  const [{ id }] = listSessions(engine.context.index, {});
  const runs = [];
  // The first loads the tokenizer and the grammars, which the figure for the command includes.
  await engine.run('baton', { id });
  const before = process.cpuUsage();
  while (runs.length < RUNS) runs.push(await timed(() => engine.run('baton', { id })));
  const { user, system } = process.cpuUsage(before);
  await engine.close();
  const args = ['bin/carryover.js', 'baton', id, '--home', home, '--data-dir', dataDir];
  const command = await timed(() => execFileSync(process.execPath, args));

  const { receipt, markdown } = runs[0].result;
  const rules = RULES.filter((rule) => markdown.includes(`\n- ${rule}\n`)).length;
  const times = runs.map(({ ms }) => ms).sort((one, other) => one - other);
  const reduction = 100 * (1 - receipt.tokens / tokens);
  const median = times[RUNS >> 1];
  console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`);
  console.log(`Session: ${tokens} tokens in ${steps.length} steps`);
  console.log(`Baton: ${receipt.tokens} tokens, ${reduction.toFixed(1)}% less, ${rules} of ${RULES.length} rules`);
  console.log(`In a running app: median ${median.toFixed(0)} ms, best ${times[0].toFixed(0)} ms, of ${RUNS}`);
  console.log(`Processor time, without git's: mean ${((user + system) / RUNS / 1000).toFixed(0)} ms`);
  console.log(`As a command, with start-up and loading: ${command.ms.toFixed(0)} ms`);
  if (reduction < 95 || median >= 100 || rules < RULES.length) {
    console.error('The aim is 95% less in under 100 ms, with every rule.');
    process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
