import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../main/engine/programs.ts';
import { commandLine } from '../support/cli.ts';
import { put, scratch } from '../support/scratch.ts';

const CASES = {
  'carryover se': ['search', 'serve', 'service'],
  'carryover --home list serv': ['serve', 'service'],
  'carryover --demo service st': ['status', 'stop'],
  'carryover service --data-dir x re': ['restart'],
  'carryover service stop st': [],
  'carryover baton last --b': ['--budget'],
  'carryover baton la': ['last'],
  'carryover baton --to w': ['web', 'windsurf'],
  'carryover usage --by m': ['model', 'month'],
  'carryover list --harness claude-': ['claude-code', 'claude-desktop'],
  'carryover watch --su': [],
  'carryover list --data-dir fo': ['folder'],
};

/** zsh completes only on a terminal, so one is driven, and `compadd` is made to print what it is offered. */
const ZSH_DRIVER = `zmodload zsh/zpty
zpty inner zsh -f -i
zpty -w inner "source $2"
for line in "\${@:3}"; do
  zpty -w -n inner "$line"$'\\t\\C-a\\C-k'"print END >> $1"$'\\n'
done
zpty -w inner exit
while zpty -r inner _; do :; done`;
const zshSetUp = (script, out) => `autoload -U compinit; compinit -u -D; bindkey -e; source ${script}
compadd() { local -a hits; (( $@[(I)-[OAD]] )) || { builtin compadd -O hits "$@"; print -l -- $hits >> ${out} }; builtin compadd "$@" }`;

const COMPLETE = {
  bash: (run, script, lines) =>
    run(
      'bash',
      '-c',
      `source $1; shift; for line; do read -ra COMP_WORDS <<< "$line"; COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _carryover; printf '%s\\n' "\${COMPREPLY[@]}" END; done`,
      '-',
      script,
      ...lines,
    ),
  fish: (run, script, lines) =>
    run(
      'fish',
      '-N',
      '-c',
      'source $argv[1]; for line in $argv[2..]; complete -C $line; echo END; end',
      script,
      ...lines,
    ),
  zsh: (run, script, lines) => {
    const out = put(`${script}.out`, '');
    run('zsh', '-f', '-c', ZSH_DRIVER, '-', out, put(`${script}.rc`, zshSetUp(script, out)), ...lines);
    return run('cat', out);
  },
};

for (const [shell, complete] of Object.entries(COMPLETE)) {
  test.runIf(findProgram(shell, process))(`${shell} completes commands, flags, choices and folders`, async () => {
    const cwd = scratch();
    put(join(cwd, 'folder/file'), '');
    put(join(cwd, 'foil'), '');
    const script = put(join(scratch(), 'script'), (await commandLine(cwd).run('completions', shell)).stdout);
    const env = { PATH: process.env.PATH, HOME: scratch(), TERM: 'dumb' };
    const run = (program, ...words) => execFileSync(program, words, { cwd, env, encoding: 'utf8', timeout: 120_000 });
    const lines = Object.keys(CASES);
    const answers = complete(run, script, lines).split('END\n');
    const offered = lines.map((line, at) => {
      const words = answers[at].split('\n').map((word) => word.replace(/\/?(\t.*)?$/, ''));
      // fish also offers what only holds the typed letters.
      return [line, [...new Set(words)].filter((word) => word.startsWith(line.split(' ').at(-1))).sort()];
    });
    expect(Object.fromEntries(offered)).toEqual(CASES);
  });
}
