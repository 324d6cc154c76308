/** Real lines reach 80 MB. The limit keeps a line, its text and its parsed form within memory. */
export const MAX_LINE_BYTES = 256 * 1024 * 1024;

export interface Line {
  /** Counted from 1. */
  readonly line: number;
  readonly offset: number;
  /** With its line feed. */
  readonly bytes: number;
  /** Without its line ending. Null for a line over the limit. */
  readonly text: string | null;
}

export interface Position {
  readonly offset: number;
  /** How many lines lie before `offset`. */
  readonly line: number;
}

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const BYTE_ORDER_MARK = 0xfeff;

/** Splits at LF alone. `node:readline` also splits at U+2028 and U+2029, which JSON strings can hold raw. */
export class LineSplitter {
  private offset: number;
  private line: number;
  private held: Buffer[] = [];
  private heldBytes = 0;
  private readonly limit: number;

  constructor(from: Position = { offset: 0, line: 0 }, limit: number = MAX_LINE_BYTES) {
    this.offset = from.offset;
    this.line = from.line;
    this.limit = limit;
  }

  /** Yields the lines that this chunk completes. The chunk must not be reused afterwards. */
  *push(chunk: Buffer): Generator<Line> {
    let from = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, from)) {
      const line = this.take(chunk, from, end, 1);
      from = end + 1;
      yield line;
    }
    if (from === chunk.length) return;
    this.heldBytes += chunk.length - from;
    if (this.heldBytes > this.limit) this.held = [];
    else this.held.push(chunk.subarray(from));
  }

  /** The last line, where no line feed ends it. */
  rest(): Line | undefined {
    return this.heldBytes > 0 ? this.take(Buffer.alloc(0), 0, 0, 0) : undefined;
  }

  private take(chunk: Buffer, from: number, to: number, ending: number): Line {
    const length = this.heldBytes + to - from;
    let text: string | null = null;
    if (length <= this.limit) {
      const joined = this.heldBytes > 0 ? Buffer.concat([...this.held, chunk.subarray(from, to)]) : undefined;
      text = joined ? lineText(joined, 0, length) : lineText(chunk, from, to);
    }
    const line = { line: ++this.line, offset: this.offset, bytes: length + ending, text };
    this.offset += line.bytes;
    if (this.heldBytes > 0) this.held = [];
    this.heldBytes = 0;
    return line;
  }
}

function lineText(bytes: Buffer, from: number, to: number): string {
  return withoutByteOrderMark(
    bytes.toString('utf8', from, to > from && bytes[to - 1] === CARRIAGE_RETURN ? to - 1 : to),
  );
}

export function withoutByteOrderMark(text: string): string {
  return text.charCodeAt(0) === BYTE_ORDER_MARK ? text.slice(1) : text;
}
