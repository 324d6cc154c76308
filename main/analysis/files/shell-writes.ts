/** What a command line may have written, and through which of its commands. */
import { posix } from 'node:path';
import { HERE_DOCUMENT, scriptsIn, simpleCommands } from '../attempts/commands.ts';
import { type Effect, writtenBy } from './program-writes.ts';
import { hiddenSubstitutions } from './substitutions.ts';
import { VARIABLE } from './write-targets.ts';

export interface Write extends Effect {
  /** The command, without the rest of its line. */
  readonly by: string;
  /** The line could not have succeeded without it. */
  readonly hasRun?: boolean;
}

export const ANYWHERE: Write = { target: '.', effect: 'change', by: '' };

const KEPT_CHARACTERS = 600;
const MOST_EXPANSIONS = 200;
const REDIRECTION = /(?<![=-])>[>|]?\s*("[^"]*"|'[^']*'|[^\s;|&()<>"']+)/g;
const ESCAPE_QUOTE_OR_COMMENT = /\\.|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|(?<!\S)#[^\n]*/gs;
/** What is in quotes may then be run. */
const RUNS_TEXT = /sh -l?c |\$\(|`/;

function withoutComments(script: string): string {
  return script.replace(ESCAPE_QUOTE_OR_COMMENT, (piece) => (piece.startsWith('#') ? '' : piece));
}

function redirectedTo(script: string): string[] {
  const bare = RUNS_TEXT.test(script)
    ? script
    : script.replace(ESCAPE_QUOTE_OR_COMMENT, (piece) => piece.replaceAll('>', ' '));
  return [...bare.matchAll(REDIRECTION)]
    .map(([, target = '']) => target.replace(/^["']|["']$/g, ''))
    .filter((target) => !target.startsWith('/dev/'));
}

/** Known only where the line opens with its one `cd`, within the project: elsewhere a folder may have two spellings. */
function folderOf(script: string, commands: readonly string[][], cwd: string | null): string | undefined {
  const folder = /^\s*cd\s+(["']?)(\/[^\s"'$`*?;&|\\]*)\1[ \t]*(?:&&|[;\n])/.exec(script)?.[2];
  const moves = commands.flat().filter((word) => /^(?:cd|pushd|popd|-C)$/.test(word));
  if (!folder || moves.length > 1 || cwd === null) return undefined;
  return posix.join(folder, '/').startsWith(posix.join(cwd, '/')) ? folder : undefined;
}

/** Puts the words of a `for` loop in the place of its variable, where nothing else sets it. */
function expanded(target: string, script: string, commands: readonly string[][]): string[] {
  const [variable, braced, bare] = /\$(?:\{(\w+)\}|(\w+))/.exec(target) ?? [];
  const name = braced ?? bare;
  if (!variable || new RegExp(`\\b${name}\\+?=|\\bread\\b`).test(script)) return [target];
  const values = commands.flatMap((words) => {
    const at = words.indexOf('for');
    return at >= 0 && words[at + 1] === name && words[at + 2] === 'in' ? words.slice(at + 3) : [];
  });
  if (values.length === 0 || values.length > MOST_EXPANSIONS) return [target];
  return values.map((value) => target.replace(variable, () => value));
}

function spelled(words: readonly string[]): string {
  const shown = words.slice(/^(?:do|then|else)$/.test(words[0] ?? '') ? 1 : 0);
  return shown.map((word) => (/^$|[\s|;&<>()]/.test(word) ? `'${word}'` : word)).join(' ');
}

export function writesOf(commandLine: string, cwd: string | null, succeeded: boolean): Write[] {
  const script = withoutComments(commandLine.replace(HERE_DOCUMENT, '$3')).trim();
  const commands = [script, ...scriptsIn(script).flatMap(hiddenSubstitutions)].flatMap(simpleCommands);
  const folder = folderOf(script, commands, cwd);
  const hasRun = succeeded && !/[;|&\n(`]/.test(script.replaceAll('&&', ''));
  const placed = (target: string): string => {
    if (target === '.' || target.startsWith('~') || VARIABLE.test(target)) return target;
    return folder ? posix.resolve(folder, target) : target;
  };
  const writes = (effects: readonly Effect[], command: string): Write[] =>
    effects.flatMap((effect) =>
      expanded(effect.target, script, commands).map((target) => ({
        ...effect,
        target: placed(target),
        by: command.slice(0, KEPT_CHARACTERS),
        hasRun,
      })),
    );
  const redirections = redirectedTo(script).map((target): Effect => ({ target, effect: 'change' }));
  return [...writes(redirections, script), ...commands.flatMap((words) => writes(writtenBy(words), spelled(words)))];
}
