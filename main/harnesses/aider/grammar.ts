/** Splits the lines of one run into what the person typed, what Aider printed and what the model wrote. */
import type { RecordRef } from '../../../shared/records.ts';
import { plainText } from '../../../shared/text.ts';

export interface TextLine {
  readonly text: string;
  readonly ref: RecordRef;
}

export interface Block extends TextLine {
  readonly kind: 'input' | 'notice' | 'message';
}

type Kind = Block['kind'];

const PREFIX = /^(?:####|>)(?: |$)/;
const FENCE = /^\s*(`{3,})(.*)$/;
const USAGE = /^> Tokens: \S+ sent/;
const ENDS_A_MESSAGE = /^> (Tokens: \S+ sent|\^C|Applied edit to |The LLM did not conform|litellm\.)/;

/** Aider ends its own lines with two spaces. That alone tells them from the model's headings and quotes. */
function isMarked(text: string): boolean {
  return text.endsWith('  ');
}

/** A history that was copied from a terminal or a web page has colour codes or no-break spaces in Aider's own lines. */
export function asWritten(text: string): string {
  const plain = plainText(text).replaceAll('\u00a0', ' ');
  return PREFIX.test(plain) && !PREFIX.test(text) ? plain : text;
}

export function keepsMarks(lines: readonly TextLine[]): boolean {
  return lines.some(({ text }) => PREFIX.test(text) && isMarked(text));
}

/** Leaves out the echoed command line, which can spill over lines of any shape and can hold an API key. */
export function fromBanner(lines: readonly TextLine[]): readonly TextLine[] {
  const banner = lines.findIndex(({ text }) => /^> Aider v\d\S*\s*$/.test(text));
  return banner > 0 ? lines.slice(banner) : lines;
}

/** `isCut`: the last line is only half written. */
export function blocksOf(lines: readonly TextLine[], isCut: boolean): Block[] {
  const splitter = new Splitter(lines);
  for (const [index, line] of lines.entries()) splitter.take(line, isCut && index === lines.length - 1);
  return splitter.groups.map(blockOf);
}

/** One reference for lines that follow each other. */
export function spanOf(first: RecordRef, last: RecordRef): RecordRef {
  return { ...first, bytes: (last.offset ?? 0) + last.bytes - (first.offset ?? 0) };
}

interface Group {
  readonly kind: Kind;
  readonly lines: [TextLine, ...TextLine[]];
}

function blockOf({ kind, lines }: Group): Block {
  const texts = lines.map(({ text }, index) => {
    if (kind === 'message') return text;
    return (kind === 'input' || index === 0 ? text.replace(PREFIX, '') : text).replace(/ {1,2}$/, '');
  });
  const last = lines.findLast(({ text }) => text.trim() !== '') ?? lines[0];
  return { kind, text: texts.join('\n').trimEnd(), ref: spanOf(lines[0].ref, last.ref) };
}

/** After a blank line: Aider's notices follow its other lines without one, and no prompt goes by without a word. */
function opensMessage(kind: Kind, previous: Group): boolean {
  return kind === 'notice' || (previous.kind === 'input' && !/^#### ([/!]|<blank>)/.test(previous.lines[0].text));
}

class Splitter {
  readonly groups: Group[] = [];
  private readonly hasMarks: boolean;
  private readonly reportsUsage: boolean;
  private afterBlank = true;
  /** A notice of several lines has its prefix on the first and its two spaces on the last. */
  private inLongNotice = false;
  private fence: string | undefined;

  constructor(lines: readonly TextLine[]) {
    this.hasMarks = keepsMarks(lines);
    this.reportsUsage = lines.some(({ text }) => USAGE.test(text));
  }

  take(line: TextLine, isCut: boolean): void {
    const { text } = line;
    const group = this.groups.at(-1);
    const isBlank = text.trim() === '';
    const own = this.ownKind(text, group, isCut);
    if (group && this.inLongNotice && !(own && isMarked(text))) {
      group.lines.push(line);
      this.inLongNotice = !isMarked(text);
    } else if (own) {
      if (own === 'input' && group?.kind === 'input' && !this.afterBlank) group.lines.push(line);
      else this.groups.push({ kind: own, lines: [line] });
      this.inLongNotice = own === 'notice' && this.hasMarks && !isMarked(text);
      this.fence = undefined;
    } else if (group?.kind === 'message') {
      group.lines.push(line);
      this.followFence(text);
    } else if (!isBlank && group?.kind === 'notice' && !this.afterBlank) {
      // A blank line comes before every message of the model.
      group.lines.push(line);
    } else if (!isBlank) {
      this.groups.push({ kind: 'message', lines: [line] });
      this.followFence(text);
    }
    this.afterBlank = isBlank;
  }

  /** Undefined for a line that is the model's, or that goes on from the one before. */
  private ownKind(text: string, group: Group | undefined, isCut: boolean): Kind | undefined {
    if (!PREFIX.test(text) && !(isCut && /^#+$/.test(text))) return undefined;
    const kind = text.startsWith('>') ? 'notice' : 'input';
    const inMessage = group?.kind === 'message';
    // The model can end a quoted line with two spaces as well, but Aider always leaves a blank line first.
    if (inMessage && !this.afterBlank && !USAGE.test(text)) return undefined;
    if (isCut || USAGE.test(text)) return kind;
    if (!this.hasMarks) {
      if (ENDS_A_MESSAGE.test(text)) return kind;
      if (!inMessage) return group && this.afterBlank && opensMessage(kind, group) ? undefined : kind;
      return this.fence || this.reportsUsage ? undefined : kind;
    }
    if (isMarked(text)) return kind;
    return !inMessage && (!group || !this.afterBlank) ? kind : undefined;
  }

  private followFence(text: string): void {
    const [, ticks, rest] = FENCE.exec(text) ?? [];
    if (!ticks) return;
    if (!this.fence) this.fence = ticks;
    else if (ticks.length >= this.fence.length && !rest?.trim()) this.fence = undefined;
  }
}
