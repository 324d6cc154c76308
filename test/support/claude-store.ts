/** Builds Claude Code transcripts line by line, for the shapes that its sample writer does not produce. */
import { join } from 'node:path';
import { put } from './scratch.ts';

export const CWD = '/home/dev/shop';
export const PROJECT = '.claude/projects/-home-dev-shop';
export const MODEL = 'claude-sonnet-4-5';
export const START = Date.UTC(2026, 2, 2, 9);

type Fields = Record<string, unknown>;

export function sessionId(number: number): string {
  return `00000000-0000-4000-a000-${String(number).padStart(12, '0')}`;
}

export function usage(input: number, output: number, more: Fields = {}): Fields {
  return {
    input_tokens: input,
    output_tokens: output,
    cache_read_input_tokens: 0,
    cache_creation_input_tokens: 0,
    ...more,
  };
}

/** Writes a file under a home: text as it is, a list as JSON Lines, an object as JSON. */
export function putIn(home: string, path: string, content: unknown): string {
  return put(
    join(home, path),
    typeof content === 'string' || Array.isArray(content) ? content : JSON.stringify(content),
  );
}

let serial = 0;

export class Transcript {
  readonly id: string;
  readonly lines: Fields[] = [];
  /** The uuid of the latest line, which the next one takes as its parent. */
  leaf: string | null = null;
  now = START;
  private readonly common: Fields;

  constructor(number = 1, common: Fields = {}) {
    this.id = sessionId(number);
    this.common = common;
  }

  line(type: string, fields: Fields): this {
    const uuid = `line-${++serial}`;
    this.now += 1000;
    const line = { type, parentUuid: this.leaf, isSidechain: false, uuid, timestamp: new Date(this.now).toISOString() };
    this.lines.push({ ...line, sessionId: this.id, cwd: CWD, version: '2.1.358', ...this.common, ...fields });
    this.leaf = uuid;
    return this;
  }

  note(type: string, fields: Fields = {}): this {
    this.lines.push({ type, sessionId: this.id, ...fields });
    return this;
  }

  user(content: unknown, fields: Fields = {}): this {
    return this.line('user', { message: { role: 'user', content }, ...fields });
  }

  attachment(attachment: Fields, fields: Fields = {}): this {
    return this.line('attachment', { attachment, ...fields });
  }

  block(block: Fields, message: Fields = {}, fields: Fields = {}): this {
    const defaults = { id: `msg-${++serial}`, role: 'assistant', model: MODEL, usage: usage(10, 5) };
    return this.line('assistant', { message: { ...defaults, content: [block], ...message }, ...fields });
  }

  reply(text: string, message: Fields = {}, fields: Fields = {}): this {
    return this.block({ type: 'text', text }, message, fields);
  }

  call(id: string, name: string, input: Fields): this {
    return this.block({ type: 'tool_use', id, name, input });
  }

  result(id: string, content: unknown, toolUseResult?: unknown, failed = false): this {
    return this.user([{ type: 'tool_result', tool_use_id: id, content, is_error: failed }], { toolUseResult });
  }

  /** Claude Code's own running count: input and output by model. */
  counted(models: Record<string, [number, number]>, startTime = START): this {
    const entries = Object.entries(models).map(([model, [inputTokens, outputTokens]]) => [
      model,
      { inputTokens, outputTokens, cacheReadInputTokens: 0, cacheCreationInputTokens: 0 },
    ]);
    return this.note('cost-state', { startTime, modelUsage: Object.fromEntries(entries) });
  }

  /** A new session, an hour later, that begins with a copy of this one's conversation. */
  fork(number: number, mark: (line: Fields) => Fields = () => ({})): Transcript {
    const fork = new Transcript(number, this.common);
    for (const line of this.lines) if (line.uuid) fork.lines.push({ ...line, sessionId: fork.id, ...mark(line) });
    fork.leaf = this.leaf;
    fork.now = this.now + 3_600_000;
    return fork;
  }

  save(home: string, path = `${PROJECT}/${this.id}.jsonl`): string {
    return putIn(home, path, this.lines);
  }
}

/** The transcript of a subagent of session 1. */
export function subagent(agentId: string): Transcript {
  return new Transcript(1, { isSidechain: true, agentId });
}
