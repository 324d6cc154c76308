import { wordSet } from '../text/cues.ts';

/** Programs that look at or shuffle files. Their failure says nothing about an edit, and their output is not theirs. */
const HOUSEKEEPING = wordSet(`
  ack ag awk basename bat cat cd chmod cmp command cp cut date df diff dirname du echo egrep env export false fd fgrep
  file find gh git grep head jq kill less ln ls lsof mkdir mv nl open pgrep pkill popd printf ps pushd pwd readlink
  realpath rg rm rmdir sed set sleep sort source stat tail tee test touch tr tree true type uniq wc which xargs [ [[ .
  for do done if then else fi while apply_patch dir findstr get-childitem get-content select-string
`);

/** Neither a here-string, `<<< word`, nor a shift, `1<<2`. */
const HERE_DOCUMENT_MARK = /(?<!<)<<-?[ \t]*\\?(['"]?)([A-Za-z_][\w-]*)\1/g;
/** The third group is the rest of the opening line, which is still script. */
export const HERE_DOCUMENT = new RegExp(
  String.raw`${HERE_DOCUMENT_MARK.source}([^\n]*)[\s\S]*?(?:\n\t*\2(?![\w-])|$)`,
  'g',
);

/** The simple commands of a command line, each as its words. Here-documents and redirections are left out. */
export function commandsAsTyped(commandLine: string): string[][] {
  const script = commandLine.replace(HERE_DOCUMENT, '$3').replace(/\\\n/g, ' ');
  const commands: string[][] = [[]];
  let redirected = false;
  for (const [token] of script.matchAll(
    /\d?>&\d|&?\d?>>?|&&|\|\||[;|&\n()]|(?:\\["'\\]|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|[^\s;|&()>"'\\]+|\\)+/g,
  )) {
    if (/^(?:&&|\|\||[;|&\n()])$/.test(token)) commands.push([]);
    else if (!redirected && !/^&?\d?>/.test(token)) commands.at(-1)?.push(token.replace(/^(["'])(.*)\1$/s, '$2'));
    redirected = /^&?\d?>>?$/.test(token);
  }
  return commands;
}

/** The same without wrappers such as `sudo` and `sh -c`. */
export function simpleCommands(commandLine: string): string[][] {
  return commandsAsTyped(commandLine)
    .map(withoutWrappers)
    .filter((words) => words.length > 0)
    .flatMap((words) => (runsScript(words) ? simpleCommands(words[2] ?? '') : [words]));
}

function runsScript([program = '', flag = '']: readonly string[]): boolean {
  return /(?:^|\/)(?:ba|z)?sh$/.test(program) && /^-l?c$/.test(flag);
}

/** A command line, and every script that it gives to `sh -c`. */
export function scriptsIn(commandLine: string): string[] {
  const shells = commandsAsTyped(commandLine).map(withoutWrappers).filter(runsScript);
  return [commandLine, ...shells.flatMap(([, , script = '']) => scriptsIn(script))];
}

function withoutWrappers(words: readonly string[]): string[] {
  const program = words.findIndex((word) => !/^(?:\w+=.*|sudo|time|timeout|env|\d+s?|#.*)$/s.test(word));
  return program < 0 || words[0]?.startsWith('#') ? [] : words.slice(program);
}

/** The parts of a command line that build, test or run something; none for `ls`, `grep` or `git status`. */
export function checksIn(commandLine: string): string[] {
  return simpleCommands(commandLine)
    .filter(([program = '']) => !HOUSEKEEPING.has(program.toLowerCase()))
    .filter((words) => !isProbe(words))
    .map((words) => words.join(' ').replace(/^(npm|pnpm|yarn|bun) run /, '$1 '));
}

/** Whether a check only asks a program about itself, as `node --version` does. */
export function isInquiry(check: string): boolean {
  return / --(?:version|help)$/.test(check);
}

/** A script written out in the command line is run once, so its failure would never be seen to end. */
function isProbe(words: readonly string[]): boolean {
  return /(?:^| )(?:node|tsx|bun|deno|python[\d.]*|ruby|perl|php) (?:-[ecpr]|--eval|-)(?: |$)/.test(
    words.slice(0, 4).join(' '),
  );
}

/** Whether the exit status is that of a search at the end of the line, as in `npm test | grep FAIL`. */
export function endsInSearch(commandLine: string): boolean {
  return /^(?:[ef]?grep|rg|ag|ack)$/.test(simpleCommands(commandLine).at(-1)?.[0] ?? '');
}

/** The paths whose uncommitted changes a command line throws away; `.` stands for all. */
export function discardedPaths(commandLine: string): string[] {
  return simpleCommands(commandLine).flatMap(([program, ...words]) => {
    const [verb, ...rest] = words[0] === '-C' ? words.slice(2) : words;
    const operands = (list: readonly string[]): string[] => list.filter((word) => !word.startsWith('-'));
    if (program === 'rm') return operands(words);
    if (program !== 'git') return [];
    if (verb === 'reset') return rest.includes('--hard') ? ['.'] : [];
    if (verb === 'restore') return rest.includes('--staged') && !rest.includes('--worktree') ? [] : operands(rest);
    return verb === 'checkout' && !rest.includes('-b') ? operands(rest) : [];
  });
}

/** Whether `path` is `target` or lies under it. Either may be relative to a folder that is not known here. */
export function isWithin(path: string, target: string): boolean {
  const tidy = (text: string): string => `/${text.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, '')}/`;
  return target === '.' || tidy(path).includes(tidy(target)) || tidy(target).endsWith(tidy(path));
}
