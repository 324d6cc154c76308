import type { TextRange } from '../../../shared/audit.ts';

export interface Sentence extends TextRange {
  readonly text: string;
  /** The heading or lead-in line that it stands under; empty where there is none. */
  readonly heading: string;
  readonly isHeading: boolean;
  /** Sentences of one line share this number. */
  readonly line: number;
}

/** Nobody types a longer line, and the bound keeps every pattern's cost small. */
const LONGEST_LINE = 6000;
const LOG_LINES = 10;
const FENCE = /^\s*(?:```|~~~)/;
const BULLET = /^\s*(?:(?:[-*+•]|\d{1,3}[.)])\s+|\d{1,3}、)?/;
const HEADING = /^(?:#{1,6}\s+(.+)|\*\*([^*]{1,80})\*\*:?|(.{1,120})[:：](?:\**| \[)|<([\w-]+)>)$/;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|approx|cf|incl|mr|mrs|dr))[.!?]+["'”)*]*(?=\s|$)|[。！？]+/gi;
const QUOTED = /`[^`]*`|"[^"]*"|“[^”]*”|「[^」]*」/g;

const ANNOUNCED_PASTE =
  /(\b(?:(?:says|said|wrote|reads|prints|printed|shows|output|logs?|errors?|trace|e-?mail|message|ticket|readme|docs|warning|get|got|pasting|pasted|verbatim|sent|replied|quote|excerpt|snippet|comment|from (?:the|their|our))\b[^\n.:]{0,40}:|what (?:it|i) (?:says|said|prints|printed|get|got|see)) *\n\n?)((?:[^\n]+\n?)+)/gi;

const MACHINE_LINES = [
  /^\s*(?:>|\$ |➜|❯|@@|diff --git|\+\+\+|---|\/\/|\/\*|[{}\]]|[│├└┌╭╰✓✔✗✕×●])/,
  /^\s*(?:at \S+ \(|at \S+:\d+|File ".+", line \d+|Traceback |Caused by:|npm (?:ERR|WARN|error|warn))/,
  /^\s*\[?(?:\d{4}-\d\d-\d\d[T ]\d\d:|\d\d:\d\d:\d\d|(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS)\b)/,
  /^\s*(?:[\w.]*(?:Error|Exception|Warning)|error|warning|fatal|panic|hint|remote)(?:\[\w+\]| \w+\d+)?:/,
  /^\s*\S+\.\w+[:(]\d+[:,)]/,
  /^\s*(?:[\w-]+\.(?:sh|py|rb|pl|exe)|[\w-]+\[\d+\]): |^\s*exit (?:status|code) \d|^Node\.js v[\d.]+$/,
  /(?:[{}]|\);)\s*$/,
  /^\s*["“].*["”]\s*$/,
];

export function endsInQuestion(text: string): boolean {
  return /[?？]\s*$/.test(text);
}

/** Text in quotes or backticks, blanked out at the same length: its punctuation and its cues are not the writer's. */
export function maskQuoted(text: string): string {
  return text.replace(QUOTED, (quoted) => `"${'q'.repeat(quoted.length - 2)}"`);
}

/** The sentences that the writer of a message wrote: no code blocks, quotations, tables or pasted output. */
export function ownSentences(text: string): Sentence[] {
  let [fenced, pasting] = [false, false];
  const repeated = repeatedLines(text);
  return sentencesOfLines(withoutAnnouncedPastes(text), (line) => {
    if (FENCE.test(line)) {
      if (line.lastIndexOf('```') <= line.indexOf('```')) fenced = !fenced;
      return false;
    }
    if (fenced || /^\s*\||^(?: {4}|\t)\s*(?![-*+•\s]|\d+[.)])/.test(line)) return false;
    // Pasted output goes on until a line begins as a sentence or a list does.
    pasting =
      repeated.has(line) ||
      MACHINE_LINES.some((pattern) => pattern.test(line)) ||
      (pasting && !/^(?:[\p{L}#*-]|\d+[.)] )/u.test(line));
    return !pasting;
  });
}

/** The lines that differ from many others in their numbers alone, as those of a log do. List entries and sentences are typed. */
function repeatedLines(text: string): Set<string> {
  const lines = text.split('\n');
  if (lines.length < LOG_LINES) return new Set();
  const byShape = new Map<string, string[]>();
  for (const line of lines.filter((line) => !BULLET.exec(line)?.[0].trim() && !/^\p{Lu}.*[.!]\s*$/u.test(line))) {
    const shape = line.replace(/\d+/g, '0');
    if (!byShape.get(shape)?.push(line)) byShape.set(shape, [line]);
  }
  return new Set([...byShape.values()].filter(({ length }) => length >= LOG_LINES).flat());
}

/** "It printed this:" says that the next paragraph is not the writer's, whatever it looks like. It is blanked in place. */
function withoutAnnouncedPastes(text: string): string {
  return text.replace(ANNOUNCED_PASTE, (whole, leadIn: string, pasted: string) =>
    /```|~~~|^\s*(?:[-*•>]|\d+[.)]) /.test(pasted) ? whole : leadIn + pasted.replace(/[^\n]/g, ' '),
  );
}

/** Every sentence of a text, whatever its markup. */
export function allSentences(text: string): Sentence[] {
  return sentencesOfLines(text, (line) => !FENCE.test(line));
}

function sentencesOfLines(text: string, wanted: (line: string) => boolean): Sentence[] {
  const sentences: Sentence[] = [];
  let [offset, heading] = [0, ''];
  let [hasBody, inList, afterGap] = [false, false, true];
  const lines = text.split('\n');
  for (const [number, line] of lines.entries()) {
    const lineStart = offset;
    offset += line.length + 1;
    if (line.trim() === '') {
      afterGap = true;
      continue;
    }
    if (line.length > LONGEST_LINE || !wanted(line)) continue;
    const marker = BULLET.exec(line)?.[0] ?? '';
    const body = line.slice(marker.length).trimEnd();
    const isBullet = marker.trim() !== '';
    if (!isBullet && (inList || (afterGap && hasBody)) && !/^\s/.test(line)) heading = '';
    const title = titleOf(body, isBullet, lines[number + 1] ?? '');
    for (const range of splitLine(body)) {
      const start = lineStart + marker.length + range.start;
      const under = title === null ? heading : '';
      sentences.push({
        text: body.slice(range.start, range.end),
        start,
        end: start + range.end - range.start,
        heading: under,
        isHeading: title !== null,
        line: number,
      });
    }
    if (title !== null) heading = title;
    [hasBody, inList, afterGap] = [title === null, title === null && (isBullet || (inList && /^\s/.test(line))), false];
  }
  return sentences;
}

function titleOf(body: string, isBullet: boolean, nextLine: string): string | null {
  const marked = HEADING.exec(body);
  if (marked) return marked.slice(1).find(Boolean) ?? '';
  const opensList = !isBullet && body.length <= 40 && !/[.!?。]$/.test(body) && BULLET.exec(nextLine)?.[0].trim();
  return opensList ? body : null;
}

function splitLine(line: string): TextRange[] {
  const ends = [...maskQuoted(line).matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
  const ranges: TextRange[] = [];
  let start = 0;
  for (const end of [...ends, line.length]) {
    while (line[start] === ' ') start += 1;
    if (/[\p{L}\p{N}]/u.test(line.slice(start, end))) ranges.push({ start, end });
    start = end;
  }
  return ranges;
}
