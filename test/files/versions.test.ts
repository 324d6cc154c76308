import { createPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesAfter, groupDoubts } from '../../main/analysis/files/doubts.ts';
import { writesOf } from '../../main/analysis/files/shell-writes.ts';
import { listFiles, touchOf } from '../../main/analysis/files/touches.ts';
import { versionAt } from '../../main/analysis/files/version.ts';
import { mayBeTarget } from '../../main/analysis/files/write-targets.ts';

const PATH = '/work/src/a.ts';
const call = (action, fields) => ({ name: action, action, outcome: 'ok', ...fields });
const read = (fileContent) => call('read', { path: 'src/a.ts', fileContent });
const change = (edit, fields) => call('edit', { edits: [{ path: PATH, change: 'modify', ...edit }], ...fields });
const edit = (before, after, fields) => change({ replacements: [{ before, after }] }, fields);
const write = (contentAfter, fields) => change({ change: 'write', contentAfter }, fields);
const shell = (command) => call('shell', { command });
const part = (first, text, total) =>
  call('read', { path: PATH, text, fileLines: { first, count: text.split('\n').length, total } });
const hunks = (before, after) => createPatch('a', before, after).replace(/^[^@]*/, '');

function historyOf(calls, cwd = '/work') {
  const events = calls.map(({ abandoned, ...tool }, seq) => ({ seq, at: null, abandoned, tool }));
  return {
    touches: events.map((event) => touchOf(event, cwd)),
    callAt: (seq) => calls[seq],
    textAt: (seq) => calls[seq].text,
  };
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

test('reads that cover the file between them give it, at each of them and after an edit', () => {
  const calls = [part(1, 'a\nb', 4), shell('ls'), part(2, 'b\nc\n'), edit('c', 'd')];
  expect([0, 2, 3].map((seq) => at(calls, seq))).toEqual([
    ['rebuilt', 'a\nb\nc\n', []],
    ['rebuilt', 'a\nb\nc\n', []],
    ['rebuilt', 'a\nb\nd\n', []],
  ]);
  expect(at([part(3, 'c', 3), part(1, 'a\nb', 3)], 1)).toEqual(['rebuilt', 'a\nb\nc', []]);
});

test.each([
  ['a gap', [part(1, 'a', 3), part(3, 'c', 3)]],
  ['no start', [part(2, 'b', 3), part(3, 'c', 3)]],
  ['no end', [part(1, 'a', 3), part(2, 'b', 3)]],
  ['no stated length', [part(1, 'a'), part(2, 'b')]],
  ['two lengths', [part(1, 'a', 3), part(2, 'b', 2)]],
  ['an end beyond the length', [part(1, 'a', 2), part(2, 'b\nc')]],
  ['an overlap that differs', [part(1, 'a\nb', 3), part(2, 'x\nc', 3)]],
  ['an edit between', [part(1, 'a', 2), edit('a', 'x'), part(2, 'b', 2)]],
  ['a script between', [part(1, 'a', 2), shell('./generate'), part(2, 'b', 2)]],
  ['a rewind between', [{ ...part(1, 'a', 2), abandoned: true }, part(2, 'b', 2)]],
])('reads with %s are not joined', (_name, calls) => {
  expect(at(calls, calls.length - 1)[0]).toBe('unknown');
});

test.each([
  ['cd /work/src && mv new.ts a.ts && mv c.ts d.ts', 'ok', 'A command replaced it: mv new.ts a.ts'],
  ['cd /work && git mv src/a.ts lib/', 'ok', 'A command moved it: git mv src/a.ts lib/'],
  ['rm /work/src/a.ts', 'ok', 'A command removed it: rm /work/src/a.ts'],
  ['rm /work/src/a.ts', 'failed', 'A command may have removed it: rm /work/src/a.ts'],
  ['rm /work/src/a.ts; echo done', 'ok', 'A command may have removed it: rm /work/src/a.ts'],
  ['mv new.ts a.ts', 'ok', 'A command may have replaced it: mv new.ts a.ts'],
  ['mv -n new.ts /work/src/a.ts', 'ok', 'A command may have changed it: mv -n new.ts /work/src/a.ts'],
])('the last version tells of a later %j (%s) first', (command, outcome, reason) => {
  const { touches } = historyOf([read('a\n'), { ...shell(command), outcome }, shell('make | tail'), shell('make')]);
  expect(changesAfter(touches, PATH, 0, 20)).toEqual({
    isNamed: true,
    doubts: [
      { seq: 1, reason, times: 1 },
      { seq: 2, reason: 'A command may have changed it: make', times: 2 },
    ],
    moreDoubts: 0,
  });
});

test('nothing is said of later commands before the last step, or when they name other files', () => {
  const { touches } = historyOf([read('a\n'), shell('rm src/a.ts'), write('b\n'), shell('rm src/b.ts')]);
  expect([0, 2].map((seq) => changesAfter(touches, PATH, seq, 20))).toEqual([undefined, undefined]);
});

test('a cut list of causes says how many it leaves out', () => {
  const doubts = ['a', 'b', 'a', 'c'].map((reason, seq) => ({ seq, reason }));
  expect(groupDoubts(doubts, 1)).toEqual({ doubts: [{ seq: 0, reason: 'a', times: 2 }], moreDoubts: 2 });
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
    "sed -i '' -e s/a/b/ src/a.ts src/b.ts",
    'sed -i.bak -es/a/b/ src/a.ts',
    'sed -i --expression=s/a/b/ src/a.ts',
    "# it's time\nsed -i 's/a/b/' src/a.ts",
    'cat > notes <<EOF\nx\nEOF\nrm src/a.ts',
    'bash -c "echo x > src/a.ts"',
    'mv lib/a.ts src/',
    'mv lib/a.ts src',
    'mv src old',
    'cp -r backup/. src',
    'cp -r backup/* src/',
    'cp -t src lib/a.ts',
    'cd /work/lib && rm ../src/a.ts',
    'cd /work/lib && make test; cd ../src; rm a.ts',
    '(cd /work/lib && ls); rm src/a.ts',
    'cd /mounted/src && rm a.ts',
    'for f in b.ts a.ts; do rm "$f"; done',
    'for f in b.ts; do f=a.ts; rm "$f"; done',
    'for f in $(ls); do rm "$f"; done',
    'echo "$(rm src/a.ts)"',
    'echo "it\'s $(echo "(" "$(rm "src/a.ts")")"',
    `echo "it's $(rm "src/a.ts")"`,
    'echo `rm src/a.ts`',
    'echo "`ls; rm src/a.ts`"',
    `bash -lc 'echo "$(rm src/a.ts)"'`,
    'echo \\"; rm src/a.ts; echo "done"',
    'fd -e ts -x rm',
    'fd -HX rm',
    'fd --exec-batch sed -i s/a/b/',
    'grep x <<< word\nrm src/a.ts',
    'echo $((1<<2))\nrm src/a.ts',
    'cat <<-EOF > notes.md\n\tx\n\tEOF\nrm src/a.ts',
  ].map((command) => [command, true]),
  ...[
    'npm test 2>&1 | tail -5',
    'python -m pytest -q > /dev/null',
    'git status && git diff && git commit -am "Fix"',
    'git checkout -b fix',
    'git checkout -- src/b.ts',
    'sed -n 1,5p src/a.ts',
    'rm *.log',
    "sed -i '' 's/main-new/main/g' /work/src/b.ts",
    "sed -i -e 's/x$/{/' -e 's|<b>$|a.ts|' src/b.ts",
    "perl -pi -e 's/a/b/' src/b.ts",
    "# Tidy (a bit)\nsed -i .bak 's/a/b/' src/b.ts",
    'git commit -m "Make a > {b}"',
    'cp src/a.ts /tmp/copy.ts',
    'mv b.ts c.ts src/',
    'mv lib/b.ts src',
    'mv lib/b.ts .',
    "cd /work/lib && sed -i 's/a/b/' *.ts a.ts",
    'for f in b.ts c.ts; do rm "$f"; done',
    'echo "$(rm b.ts) $(date) $((1 + 2)) $(< src/a.ts)" `pwd`',
    "echo '$(rm src/a.ts) `rm src/a.ts`'",
    'echo "\\$(rm src/a.ts) \\`rm src/a.ts\\`"',
    'git commit -m "$(cat <<\'EOF\'\nDrop `rm src/a.ts`\nEOF\n)"',
    'fd -e tsx -etsx main',
    'cat > notes.md <<EOF\nrm src/a.ts > a.ts\nEOF',
    "cat > notes.md <<'END-NOTES'\nrm src/a.ts\nEND-NOTES",
  ].map((command) => [command, false]),
])('%j may write src/a.ts: %s', (command, expected) => {
  expect(writesOf(command, '/work', true).some((write) => mayBeTarget(PATH, write))).toBe(expected);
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

test.each(['', '"'])('a command with a word of many megabytes still shows what it writes (%s)', (quote) => {
  const writes = writesOf(`echo ${quote}${'a'.repeat(12e6)}${quote} > logo.b64`, '/work', true);
  expect(writes.map(({ target }) => target)).toEqual(['logo.b64']);
});
