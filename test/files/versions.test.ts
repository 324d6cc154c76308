import { createPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mayBeTarget, writtenTargets } from '../../main/analysis/files/shell-writes.ts';
import { listFiles, touchOf } from '../../main/analysis/files/touches.ts';
import { versionAt } from '../../main/analysis/files/version.ts';

const PATH = '/work/src/a.ts';
const call = (action, fields) => ({ name: action, action, outcome: 'ok', ...fields });
const read = (fileContent) => call('read', { path: 'src/a.ts', fileContent });
const change = (edit, fields) => call('edit', { edits: [{ path: PATH, change: 'modify', ...edit }], ...fields });
const edit = (before, after, fields) => change({ replacements: [{ before, after }] }, fields);
const write = (contentAfter, fields) => change({ change: 'write', contentAfter }, fields);
const shell = (command) => call('shell', { command });
const hunks = (before, after) => createPatch('a', before, after).replace(/^[^@]*/, '');

function historyOf(calls, cwd = '/work') {
  const events = calls.map(({ abandoned, ...tool }, seq) => ({ seq, at: null, abandoned, tool }));
  return { touches: events.map((event) => touchOf(event, cwd)), callAt: (seq) => calls[seq] };
}

/** As `[state, content, events that raise doubt]`. */
function at(calls, seq, side = 'after', path = PATH) {
  const { state, content, doubts } = versionAt(historyOf(calls), { path, seq, side });
  return [state, content, doubts.map((doubt) => doubt.seq)];
}

test('edits are replayed forwards from a read, and a failed one changes nothing', () => {
  const calls = [read('a\nb\n'), edit('a', '$&'), edit('b', 'no', { outcome: 'failed' }), edit('b', 'c')];
  expect(calls.map((_, seq) => at(calls, seq))).toEqual([
    ['recorded', 'a\nb\n', []],
    ['rebuilt', '$&\nb\n', []],
    ['rebuilt', '$&\nb\n', []],
    ['rebuilt', '$&\nc\n', []],
  ]);
});

test('a command that its harness knows to be a whole read counts as one', () => {
  const cat = { ...shell('cat src/a.ts'), path: 'src/a.ts', fileContent: 'a\n' };
  expect(at([cat, edit('a', 'b')], 1)).toEqual(['rebuilt', 'b\n', []]);
});

test('replacements and patches are undone from a later read', () => {
  const calls = [edit('one', 'two'), change({ patch: hunks('two\nx\n', 'two\ny\n') }), read('two\ny\n')];
  expect(at(calls, 0, 'before')).toEqual(['rebuilt', 'one\nx\n', []]);
});

test.each([
  ['no whole copy', [edit('a', 'b')], 0, 'after', []],
  ['a partial read', [read(undefined), edit('a', 'b')], 1, 'after', []],
  ['an ambiguous replacement', [read('a a\n'), edit('a', 'b')], 1, 'after', [1]],
  ['an undo with two places', [edit('a', 'b'), read('b b\n')], 0, 'before', [0]],
  ['an edit that does not fit', [read('x\n'), edit('a', 'b')], 1, 'after', [1]],
  ['a patch whose lines have moved', [read('0\na\n'), change({ patch: hunks('a\n', 'b\n') })], 1, 'after', [1]],
  ['a deletion that may take its line break', [read('a\nb\n'), edit('a', '')], 1, 'after', [1]],
  ['what a write replaced', [write('new\n')], 0, 'before', [0]],
  ['an edit without content', [read('a\n'), call('edit', { path: PATH })], 1, 'after', [1]],
])('%s is unknown', (_name, calls, seq, side, doubts) => {
  expect(at(calls, seq, side)).toEqual(['unknown', undefined, doubts]);
});

test.each([
  ['a formatter', [read('a\n'), shell('npx prettier --write src'), edit('a', 'b')], [1]],
  ['a subagent', [read('a\n'), call('delegate'), edit('a', 'b')], [1]],
  ['a tool that names it', [read('a\n'), call('other', { input: '{"file":"a.ts"}' }), edit('a', 'b')], [1]],
  ['a rewind', [read('x\n'), edit('x', 'a', { abandoned: true }), edit('a', 'b')], [2]],
  ['a missing result', [read('x\n'), read('a\n'), edit('a', 'b', { outcome: 'none' })], [2]],
])('%s makes it uncertain', (_name, calls, doubts) => {
  expect(at(calls, 2)).toEqual(['uncertain', 'b\n', doubts]);
});

test('a later record settles a doubt, and one that nothing explains raises one', () => {
  expect(at([read('a\n'), shell('git stash'), edit('a', 'b'), read('b\nmore\n')], 2)).toEqual([
    'rebuilt',
    'b\nmore\n',
    [],
  ]);
  expect(at([read('a\n'), edit('a', 'b'), read('b\nby hand\n')], 1)).toEqual(['uncertain', 'b\n', [2]]);
  expect(at([read('a\n'), edit('a', 'b'), shell('git checkout .'), read('a\n')], 1)).toEqual(['rebuilt', 'b\n', []]);
});

test("an edit's own record needs nothing before it", () => {
  const calls = [shell('./generate'), change({ contentBefore: 'a\n', replacements: [{ before: 'a', after: 'b' }] })];
  expect([at(calls, 1, 'before'), at(calls, 1)]).toEqual([
    ['recorded', 'a\n', []],
    ['rebuilt', 'b\n', []],
  ]);
});

test('a file keeps its history when it moves, and a deleted one can be had back', () => {
  const moved = [write('a\n'), change({ movedTo: 'b.ts', replacements: [{ before: 'a', after: 'b' }] })];
  expect([at(moved, 1, 'after', '/work/b.ts'), at(moved, 1), at(moved, 1, 'before')]).toEqual([
    ['rebuilt', 'b\n', []],
    ['recorded', null, []],
    ['rebuilt', 'a\n', []],
  ]);
  expect(at([write('a\n'), change({ change: 'delete' })], 1, 'before')).toEqual(['rebuilt', 'a\n', []]);
});

test('every spelling of a path is one file', () => {
  const paths = ['src/a.ts', '.\\src\\a.ts', 'c:/work/src/a.ts', 'C:\\work\\lib\\..\\src\\a.ts'];
  const { touches } = historyOf(
    paths.map((path) => call('read', { path })),
    'C:\\work',
  );
  expect(listFiles(touches)).toEqual([{ path: 'C:\\work\\src\\a.ts', reads: 4, changes: 0, failures: 0 }]);
});

test.each([
  ...[
    'git checkout main',
    'git checkout -- src/a.ts',
    'git reset --hard',
    "cd src && sed -Ei 's/a/b/' a.ts",
    'cat > src/a.ts <<EOF\nx\nEOF',
    'cat <<EOF >> src/a.ts\nx\nEOF',
    'for f in src/*; do rm "$f"; done',
    'ls | xargs sed -i s/a/b/',
    'prettier --write "src/**/*.ts"',
    'npx eslint --fix .',
    'cargo fmt',
    'npm run format',
    'python3 scripts/rewrite.py',
    'cp /tmp/x ../src/a.ts',
  ].map((command) => [command, true]),
  ...[
    'npm test 2>&1 | tail -5',
    'python -m pytest -q > /dev/null',
    'git status && git diff && git commit -am "Fix"',
    'git checkout -b fix',
    'git checkout -- src/b.ts',
    'sed -n 1,5p src/a.ts',
    'rm *.log',
    'cat > notes.md <<EOF\nrm src/a.ts > a.ts\nEOF',
  ].map((command) => [command, false]),
])('%j may write src/a.ts: %s', (command, expected) => {
  expect(writtenTargets(command).some((target) => mayBeTarget(PATH, target))).toBe(expected);
});

test('whatever happens to a file, a version that is called known is the true one', () => {
  const line = fc.constantFrom('a', 'b', 'ab', 'c', 'd', 'e');
  const kind = fc.constantFrom('read', 'replace', 'replace', 'patch', 'failed', 'sed', 'write');
  let known = 0;
  fc.assert(
    fc.property(fc.array(fc.tuple(kind, line, line), { maxLength: 10 }), (moves) => {
      const states = ['a\nb\nc\n'];
      const calls = moves.map(([move, from, to]) => {
        const now = states.at(-1);
        const next = { replace: now.replace(from, to), patch: `${to}\n${now}`, sed: `${now}${to}\n`, write: `${to}\n` };
        states.push(next[move] ?? now);
        if (move === 'read') return read(now);
        if (move === 'patch') return change({ patch: hunks(now, next.patch) });
        if (move === 'sed') return shell(`sed -i '$a ${to}' src/a.ts`);
        if (move === 'write') return write(next.write);
        return edit(from, to, { outcome: move === 'replace' && now.includes(from) ? 'ok' : 'failed' });
      });
      for (const [seq, { action }] of calls.entries()) {
        for (const [offset, side] of action === 'shell' ? [] : ['before', 'after'].entries()) {
          const [state, content] = at(calls, seq, side);
          if (state === 'unknown' || state === 'uncertain') continue;
          known++;
          expect(content).toBe(states[seq + offset]);
        }
      }
    }),
    { numRuns: 1000 },
  );
  expect(known).toBeGreaterThan(1000);
});
