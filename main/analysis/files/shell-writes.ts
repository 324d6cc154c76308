import { baseName } from '../../../shared/text.ts';
import { isWithin, simpleCommands } from '../attempts/commands.ts';
import { wordSet } from '../text/cues.ts';

/** Whatever is not listed here is taken to write anywhere: a script can. */
const EVERYWHERE = ['.'];

const READERS = wordSet(`
  ack ag basename bat cat cd chmod cmp cut date df diff dirname du echo egrep exit export false fd fgrep file grep head
  jq kill less ls lsof md5sum mkdir nl od pgrep popd printf ps pushd pwd readlink realpath rg set sha256sum sleep stat
  tail test tr tree true type uname uniq wc which whoami xxd [ [[ for done fi } dir findstr get-childitem get-content
  select-string
`);
const CHECKERS = wordSet('ava eslint flake8 jest mocha mypy phpunit pylint pyright pytest rspec tsc unittest vitest');
const RUNNERS = wordSet('bun cargo deno dotnet go gradle gradlew make mvn npm pnpm swift yarn');
const WRITES_ITS_OPERANDS = wordSet(`
  autopep8 black clang-format cp gofmt isort ln mv prettier rm rmdir rustfmt tee touch truncate unlink
`);
const GIT_READERS = wordSet(`
  add blame branch cat-file check-ignore commit config describe diff fetch grep init log ls-files ls-tree merge-base push
  reflog remote rev-list rev-parse shortlog show status tag
`);
const PREFIX = /^(?:do|then|else|elif|if|while|until|!|\{|command|nohup|npx|bunx|uvx|xargs)$/;
const REWRITING_FLAG = /^(?:--fix|--write|--update|--snapshot-update|-u$)/;
const HERE_DOCUMENT = /(<<-?\s*(['"]?)(\w+)\2[^\n]*)[\s\S]*?(?:\n\3\b|$)/g;
const REDIRECTION = /(?<![=-])>[>|]?\s*("[^"]*"|'[^']*'|[^\s;|&()<>"']+)/g;

function operandsOf(words: readonly string[]): string[] {
  const operands = words.filter((word) => !word.startsWith('-'));
  return operands.length > 0 ? operands : EVERYWHERE;
}

function writtenByGit(words: readonly string[]): string[] {
  const [verb = '', ...rest] = words[0] === '-C' ? words.slice(2) : words.filter((word) => word !== '--no-pager');
  if (GIT_READERS.has(verb) || (verb === 'stash' && /^(?:list|show)$/.test(rest[0] ?? ''))) return [];
  if (verb === 'reset') return rest.some((word) => /^--(?:hard|merge|keep)$/.test(word)) ? EVERYWHERE : [];
  if (verb === 'restore' || verb === 'rm' || verb === 'mv') return operandsOf(rest);
  if (verb !== 'checkout' && verb !== 'switch') return EVERYWHERE;
  if (rest.length === 2 && /^-[bc]$/.test(rest[0] ?? '')) return [];
  // Without `--`, an operand can be a branch.
  return rest.includes('--') ? operandsOf(rest.slice(rest.indexOf('--'))) : EVERYWHERE;
}

function writtenBy([first = '', ...words]: readonly string[]): string[] {
  const program = baseName(first).toLowerCase();
  if (program === 'xargs') return writtenBy(words).length > 0 ? EVERYWHERE : [];
  if (PREFIX.test(program)) return words.length > 0 ? writtenBy(words) : [];
  if (READERS.has(program)) return [];
  if (program === 'git') return writtenByGit(words);
  if (WRITES_ITS_OPERANDS.has(program)) return words.includes('--check') ? [] : operandsOf(words);
  const has = (flag: RegExp): boolean => words.some((word) => flag.test(word));
  if (program === 'sed') return has(/^(?:-[a-zA-Z]*i|--in-place)/) ? operandsOf(words) : [];
  if (program === 'sort') return has(/^(?:-o|--output)/) ? EVERYWHERE : [];
  if (program === 'find') return has(/^-(?:delete|exec|ok|fprint)/) ? EVERYWHERE : [];
  if (/^python[\d.]*$/.test(program) && words[0] === '-m') return writtenBy(words.slice(1));
  const task = (words[0] === 'run' ? words[1] : words[0]) ?? '';
  const onlyChecks =
    CHECKERS.has(program) ||
    (program === 'node' && /^--(?:test|check|version)$/.test(task)) ||
    (RUNNERS.has(program) && /^(?:test|typecheck|vet)$/.test(task));
  return onlyChecks && !has(REWRITING_FLAG) ? [] : EVERYWHERE;
}

/** The files, folders and patterns that a command line may have written; `.` stands for any. */
export function writtenTargets(commandLine: string): string[] {
  const redirected = [...commandLine.replace(HERE_DOCUMENT, '$1').matchAll(REDIRECTION)]
    .map(([, target = '']) => target.replace(/^["']|["']$/g, ''))
    .filter((target) => !target.startsWith('/dev/'));
  return [...redirected, ...simpleCommands(commandLine).flatMap(writtenBy)];
}

/** Errs towards yes: the folder in which the command ran is not known, nor are its variables. */
export function mayBeTarget(path: string, target: string): boolean {
  if (/[$`{]/.test(target)) return true;
  const steps = target.split(/[\\/]/).filter((step) => !/^(?:\.{0,2}|~)$/.test(step));
  if (!/[*?[]/.test(target)) return steps.length === 0 || isWithin(path, steps.join('/'));
  const literals = target.replace(/\[[^\]]*\]/g, '*').split(/[*?\\/]/);
  return literals.every((literal) => /^(?:\.*|~)$/.test(literal) || path.includes(literal));
}
