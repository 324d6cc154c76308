/** What each program does to the files that its arguments name. */
import { baseName } from '../../../shared/text.ts';
import { wordSet } from '../text/cues.ts';
import type { Target } from './write-targets.ts';

export interface Effect extends Target {
  readonly effect: 'change' | 'replace' | 'move' | 'remove';
}

/** Whatever is not listed here is taken to write anywhere: a script can. */
const EVERYWHERE: readonly Effect[] = [{ target: '.', effect: 'change' }];

const READERS = wordSet(`
  ack ag basename bat cat cd chmod cmp cut date df diff dirname du echo egrep exit export false fgrep file grep head
  jq kill less ls lsof md5sum mkdir nl od pgrep popd printf ps pushd pwd readlink realpath rg rmdir set sha256sum sleep stat
  tail test tr tree true type uname uniq wc which whoami xxd [ [[ for done fi } dir findstr get-childitem get-content
  select-string
`);
const CHECKERS = wordSet('ava eslint flake8 jest mocha mypy phpunit pylint pyright pytest rspec tsc unittest vitest');
const RUNNERS = wordSet('bun cargo deno dotnet go gradle gradlew make mvn npm pnpm swift yarn');
const WRITES_ITS_OPERANDS = wordSet(`
  autopep8 black clang-format gofmt isort ln prettier rustfmt tee touch truncate
`);
const GIT_READERS = wordSet(`
  add blame branch cat-file check-ignore commit config describe diff fetch grep init log ls-files ls-tree merge-base push
  reflog remote rev-list rev-parse shortlog show status tag
`);
const PREFIX = /^(?:do|then|else|elif|if|while|until|!|\{|command|nohup|npx|bunx|uvx|xargs)$/;
const REWRITING_FLAG = /^(?:--fix|--write|--update|--snapshot-update|-u$)/;

function operandsOf(words: readonly string[], effect: Effect['effect'] = 'change'): readonly Effect[] {
  const operands = words.filter((word) => word !== '' && !word.startsWith('-'));
  return operands.length > 0 ? operands.map((target) => ({ target, effect })) : EVERYWHERE;
}

/** Any other option can make the program ask, skip a file or read its operands in another order. */
function hasPlainOptions(words: readonly string[]): boolean {
  return words.every((word) => !word.startsWith('-') || /^-(?:[afpqrRv]+|-|-force|-recursive|-verbose)$/.test(word));
}

function writtenByTransfer(program: 'cp' | 'mv', words: readonly string[]): readonly Effect[] {
  const sources = words.filter((word) => !word.startsWith('-'));
  const destination = sources.pop();
  if (!destination || sources.length === 0) return EVERYWHERE;
  if (!hasPlainOptions(words)) return operandsOf(words.map((word) => word.replace(/^--target-directory=/, '')));
  const isFolder = sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(destination);
  const arrivals = sources.flatMap((source): Effect[] => {
    // Such a source can stand for what the folder holds.
    if (/(?:^|\/)\.{0,2}$/.test(source)) return [{ target: destination, effect: 'change' }];
    const inside: Effect = { target: `${destination}/${baseName(source)}`, effect: 'replace' };
    if (isFolder) return [inside];
    return [inside, { target: destination, effect: 'replace', isFile: /[^/]\.\w+$/.test(source) }];
  });
  return program === 'mv' ? [...operandsOf(sources, 'move'), ...arrivals] : arrivals;
}

/** The script is no file, nor is the suffix that BSD's `-i` takes as a word of its own. */
function editedInPlace(words: readonly string[]): readonly Effect[] {
  const takesScript = (word = ''): boolean => /^(?:-[a-hj-zA-Z]*[ef]|--expression|--file)$/.test(word);
  const operands = words.filter(
    (word, at) =>
      !word.startsWith('-') &&
      !takesScript(words[at - 1]) &&
      !(/^-[a-zA-Z]*i$/.test(words[at - 1] ?? '') && /^(?:\.\w+)?$/.test(word)),
  );
  const hasScriptOption = words.some((word) => takesScript(word) || /^(?:-[ef].|--(?:expression|file)=)/.test(word));
  return operandsOf(operands.slice(hasScriptOption ? 0 : 1));
}

function writtenByGit(words: readonly string[]): readonly Effect[] {
  const [verb = '', ...rest] = words[0] === '-C' ? words.slice(2) : words.filter((word) => word !== '--no-pager');
  if (GIT_READERS.has(verb) || (verb === 'stash' && /^(?:list|show)$/.test(rest[0] ?? ''))) return [];
  if (verb === 'reset') return rest.some((word) => /^--(?:hard|merge|keep)$/.test(word)) ? EVERYWHERE : [];
  if (verb === 'rm' || verb === 'mv') return writtenBy([verb, ...rest]);
  if (verb === 'restore') return operandsOf(rest);
  if (verb !== 'checkout' && verb !== 'switch') return EVERYWHERE;
  if (rest.length === 2 && /^-[bc]$/.test(rest[0] ?? '')) return [];
  // Without `--`, an operand can be a branch.
  return rest.includes('--') ? operandsOf(rest.slice(rest.indexOf('--'))) : EVERYWHERE;
}

export function writtenBy([first = '', ...words]: readonly string[]): readonly Effect[] {
  const program = baseName(first).toLowerCase();
  if (program === 'xargs') return writtenBy(words).length > 0 ? EVERYWHERE : [];
  if (PREFIX.test(program)) return words.length > 0 ? writtenBy(words) : [];
  if (READERS.has(program)) return [];
  if (program === 'git') return writtenByGit(words);
  if (program === 'cp' || program === 'mv') return writtenByTransfer(program, words);
  if (program === 'rm' || program === 'unlink') return operandsOf(words, hasPlainOptions(words) ? 'remove' : 'change');
  if (WRITES_ITS_OPERANDS.has(program)) return words.includes('--check') ? [] : operandsOf(words);
  const has = (flag: RegExp): boolean => words.some((word) => flag.test(word));
  if (program === 'sed') return has(/^(?:-[a-zA-Z]*i|--in-place)/) ? editedInPlace(words) : [];
  if (program === 'perl' && has(/^-[0lnp]*i/) && has(/^s\W/)) return editedInPlace(words);
  if (program === 'sort') return has(/^(?:-o|--output)/) ? EVERYWHERE : [];
  if (program === 'find') return has(/^-(?:delete|exec|ok|fprint)/) ? EVERYWHERE : [];
  if (program === 'fd') return has(/^(?:-[0aFgHiILpsu]*[xX]|--exec)/) ? EVERYWHERE : [];
  if (/^python[\d.]*$/.test(program) && words[0] === '-m') return writtenBy(words.slice(1));
  const task = (words[0] === 'run' ? words[1] : words[0]) ?? '';
  const onlyChecks =
    CHECKERS.has(program) ||
    (program === 'node' && /^--(?:test|check|version)$/.test(task)) ||
    (RUNNERS.has(program) && /^(?:test|typecheck|vet)$/.test(task));
  return onlyChecks && !has(REWRITING_FLAG) ? [] : EVERYWHERE;
}
