import { oneLine, plainText } from '../../../shared/text.ts';

/** Errors show at the start or the end of an output, which can be megabytes long. */
const EDGE = 20_000;
const SHORT_OUTPUT_LINES = 3;

const FAILURE_SIGNS = [
  /^\w*(?:Error|Exception)\b.*\n(?:.*\n){0,12}?\s+at .+:\d+/m,
  /^Traceback \(most recent call last\):/m,
  /^Exception in thread |^panic: |^thread '.*' .*panicked at|^Segmentation fault|^Unhandled exception/m,
  /^\S+:\d+:in [`'].*\(\w*Error\)$/m,
  /\berror TS\d+:|^error\[E\d+\]|^\S+:\d+:\d+: (?:fatal )?error\b|^npm (?:ERR!|error) /m,
  /^\s*(?:--- FAIL|FAIL(?:ED)?\s)|^(?:=+|\s*Tests?:?|test result:).*\b[1-9]\d* failed|^# fail [1-9]/m,
];

/** From the most telling kind of line to the least. */
const TELLING_LINES = [
  /^(?:E\s+)?[\w.]*(?:Error|Exception)\b(?: \[\w+\])?:\s*\S|\berror(?: TS\d+|\[\w+\]):|:\d+:? (?:fatal )?error\b|^panic: |panicked at/,
  /\bexpected\b.*\b(?:got|but|received|actual|to)\b|^assert/i,
  /^(?:--- )?FAIL|^not ok|^[✗✕×●]|^(?:error|fatal)\b/i,
  /\b(?:error|fail(?:ed|ure|s)?|cannot|not found|denied|undefined)\b/i,
];
const BOILERPLATE =
  /^(?:(?:error: )?exit code:? \d+|(?:command|process) (?:exited|failed) with|at |throw |node\.js v|[\^~\s]+$)/i;

const CUT_SHORT =
  /\b(?:command|execution|request|tool use|call) (?:was )?(?:aborted|interrupted|cancell?ed|rejected)|\b(?:aborted|interrupted|cancell?ed|rejected|denied) by (?:the )?user/i;

/** A harness says this in place of any output. */
const REFUSED =
  /^(?:<tool_use_error>|error: )?(?:permission (?:to use \w+ with command |(?:to use \w+ .*|for this action )(?:has been|was) (?:auto-)?denied)|pre-?tool-?use\b.*\bhook\b|tool (?:execution|call) (?:was )?(?:blocked|denied) by\b)/i;

function edgesOf(output: string): string {
  const edges = output.length > 2 * EDGE ? `${output.slice(0, EDGE)}\n${output.slice(-EDGE)}` : output;
  return plainText(edges);
}

/** A stack trace or a compiler's or test runner's verdict, which a pipe or `|| true` can hide from the exit status. */
export function showsFailure(output: string): boolean {
  const text = edgesOf(output);
  return FAILURE_SIGNS.some((sign) => sign.test(text));
}

/** A command that the person, a permission rule or a hook stopped or refused has no verdict on the code. */
export function wasCutShort(output: string): boolean {
  return CUT_SHORT.test(plainText(output.slice(-400))) || REFUSED.test(output.slice(0, 2000));
}

function linesOf(output: string): string[] {
  return edgesOf(output)
    .split('\n')
    .map((line) => line.trim().slice(0, 1000))
    .filter((line) => line !== '' && !BOILERPLATE.test(line));
}

/** A short output whole; else the first line of each telling kind: which test failed, with what error, on which values. */
export function tellingLines(output: string): string[] {
  const lines = linesOf(output);
  if (lines.length <= SHORT_OUTPUT_LINES) return lines.map((line) => oneLine(line, 240));
  const firsts = TELLING_LINES.slice(0, -1).map((pattern) => lines.findIndex((line) => pattern.test(line)));
  const isAnnounced = (at: number): boolean => firsts.includes(at - 1) && lines[at - 1]?.endsWith(':') === true;
  const found = lines.filter((_line, at) => firsts.includes(at) || isAnnounced(at)).map((line) => oneLine(line, 240));
  return found.length > 0 ? found : [tellingLine(output) ?? []].flat();
}

export function tellingLine(output: string): string | null {
  const lines = linesOf(output);
  for (const pattern of TELLING_LINES) {
    const at = lines.findIndex((line) => pattern.test(line));
    const line = lines[at];
    // A line that ends in a colon only announces the values that follow it.
    if (line) return oneLine(line.endsWith(':') ? `${line} ${lines[at + 1] ?? ''}`.trim() : line, 240);
  }
  const last = lines.at(-1);
  return last ? oneLine(last, 240) : null;
}
