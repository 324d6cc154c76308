// How small and how quick the baton of a 70,000-token session is. The session works on a git repository made of this
// project's own source files, so the working tree and the skeletons are part of the time.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { Engine } from '../../main/engine/engine.ts';
import { writeSession } from '../../main/harnesses/claude-code/sample.ts';
import type { SampleStep } from '../../main/harnesses/sample.ts';
import { listSessions } from '../../main/index/query/session-list.ts';
import { runCommand } from '../product.ts';
import { duration, percentile, type Result, timed } from '../result.ts';
import type { Trial } from '../trial.ts';

const SESSION_TOKENS = 70_000;
const RUNS = 31;
const RULES = ['Never touch the generated files', 'Do not add dependencies', 'Always run the tests before a commit'];

interface SourceFile {
  readonly path: string;
  readonly content: string;
}

/** Each turn reads four files, then edits one. Every third first tries an edit that fails and is undone. */
function turnOf(number: number, files: readonly SourceFile[]): SampleStep[] {
  const { path = '', content = '' } = files[0] ?? {};
  const before = /^ +return .+;$/m.exec(content)?.[0] ?? content.split('\n')[0] ?? '';
  const edit = (call: string): SampleStep => ({
    kind: 'edit',
    path,
    before,
    after: `  ${call}('step-${number}');\n${before}`,
  });
  const shell = (command: string, output: string, exitCode: number): SampleStep => ({
    kind: 'shell',
    command,
    output,
    exitCode,
  });
  const deadEnd = [
    edit('trace'),
    shell('npm test', `ReferenceError: trace is not defined\n    at step (${path}:12:3)`, 1),
    shell(`git checkout -- ${path}`, '', 0),
  ];
  return [
    { kind: 'prompt', text: `Add a debug log to ${path}.${RULES[number] ? ` ${RULES[number]}.` : ''}` },
    ...files.map((file): SampleStep => ({ kind: 'read', ...file })),
    ...(number % 3 === 0 ? deadEnd : []),
    edit('console.debug'),
    shell('npm test', 'Tests: 214 passed', 0),
    { kind: 'reply', text: `${path} has its debug log, and the tests pass.` },
  ];
}

function writeProject(cwd: string): { steps: SampleStep[]; tokens: number } {
  const paths = readdirSync('main', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .sort();
  const steps: SampleStep[] = [];
  const put = (path: string, content: string): void => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  };
  let tokens = 0;
  for (let number = 0; tokens < SESSION_TOKENS; number++) {
    const files = paths.splice(0, 4).map((path) => ({ path, content: readFileSync(join('main', path), 'utf8') }));
    for (const { path, content } of files) put(path, content);
    for (const step of turnOf(number, files)) {
      const { kind: _kind, ...said } = step;
      tokens += countTokens(Object.values(said).join('\n'), { disallowedSpecial: new Set() });
      steps.push(step);
    }
  }
  const git = (...args: string[]): Buffer =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], { cwd });
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Begin'],
  ])
    git(...args);
  for (const { path, before, after } of steps.filter((step) => step.kind === 'edit')) {
    if (!after.includes('console.debug')) continue;
    put(
      path,
      readFileSync(join(cwd, path), 'utf8').replace(before, () => after),
    );
  }
  return { steps, tokens };
}

export async function baton(trial: Trial): Promise<Result[]> {
  const [home, dataDir, cwd] = [trial.emptyFolder(), trial.emptyFolder(), trial.emptyFolder()];
  const { steps, tokens } = writeProject(cwd);
  writeSession(
    home,
    { id: '5e0f7a52-9c41-4d6b-8a37-2b1c9d8e7f60', cwd, startedAt: Date.UTC(2026, 0, 5), steps },
    'cli',
  );
  const engine = new Engine({ home, dataDir, storeEnv: {} }, 'never');
  await engine.indexer.refresh();
  const id = listSessions(engine.context.index, {})[0]?.id ?? '';
  // The first loads the tokenizer and the grammars, which the figure for the command includes.
  const { receipt, markdown, items } = await engine.run('baton', { id });
  const paths = items.filter(({ category }) => category === 'skeleton').map(({ label }) => label);
  const again: number[] = [];
  while (again.length < RUNS) again.push(await timed(() => engine.run('baton', { id, budget: 2000 + again.length })));
  await engine.close();
  // Neither a new engine nor a changed file lets anything be remembered from the run before.
  const afresh = async (changedPaths: readonly string[]): Promise<number> => {
    const times: number[] = [];
    while (times.length < RUNS) {
      for (const path of changedPaths) appendFileSync(join(cwd, path), '\n');
      const fresh = new Engine({ home, dataDir, storeEnv: {} }, 'never');
      listSessions(fresh.context.index, {});
      times.push(await timed(() => fresh.run('baton', { id })));
      await fresh.close();
    }
    return percentile(times, 0.5);
  };
  const withRepository = await afresh(paths);
  const command = await runCommand({ home, dataDir }, 'baton', id);
  rmSync(cwd, { recursive: true });
  const fromTranscript = await afresh([]);

  const rules = RULES.filter((rule) => markdown.includes(`\n- ${rule}\n`)).length;
  const reduction = 100 * (1 - receipt.tokens / tokens);
  const against100 = (what: string, ms: number, aside = ''): Result => ({
    what: `${what} (median)`,
    target: '100 ms',
    measured: duration(ms) + aside,
    met: ms < 100,
  });
  return [
    {
      what: `The baton of a session of ${tokens.toLocaleString('en')} tokens`,
      target: '95% smaller, with every rule',
      measured: `${reduction.toFixed(1)}% smaller, ${rules} of ${RULES.length} rules`,
      met: reduction >= 95 && rules === RULES.length,
    },
    against100('Making it from the transcript alone', fromTranscript),
    against100('Making it with git and skeletons', withRepository, ` (as a command, ${duration(command.ms)})`),
    against100('Making that again with another budget', percentile(again, 0.5)),
  ];
}
