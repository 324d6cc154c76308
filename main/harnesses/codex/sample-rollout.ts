import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { addTokens, NO_TOKENS, type Tokens, totalTokens } from '../../../shared/usage.ts';
import { jsonLines, SampleKit } from '../common/sample-kit.ts';
import type { SampleSession } from '../sample.ts';
import { TITLES_FILE } from './discover.ts';

const CONTEXT_WINDOW = 258_400;

interface Turn {
  readonly id: string;
  readonly prompt: string;
  readonly firstOrdinal: number;
  readonly totalBefore: Tokens;
}

/** The files of one sample thread: its pages, ordinals, turns and running token total. */
export class SampleRollout {
  readonly home: string;
  readonly session: SampleSession;
  readonly kit: SampleKit;
  lastReply: string | null = null;
  private readonly parent: string | undefined;
  private readonly pages: { readonly name: string; readonly lines: object[] }[] = [];
  private readonly turns: Turn[] = [];
  private ordinal = 0;
  private inTurn = false;
  private total = NO_TOKENS;
  private last = NO_TOKENS;

  constructor(home: string, session: SampleSession, parent: string | undefined) {
    this.home = home;
    this.session = session;
    this.parent = parent;
    this.kit = new SampleKit(session);
    this.openPage('', {});
  }

  get prompts(): string[] {
    return this.turns.map(({ prompt }) => prompt);
  }

  get usage(): Tokens | null {
    return this.last === NO_TOKENS ? null : this.kit.usage;
  }

  add(type: string, payload: object, metadata?: object): void {
    const timestamp = new Date(this.kit.now).toISOString();
    this.pages.at(-1)?.lines.push({ timestamp, ordinal: this.ordinal++, type, payload, metadata });
  }

  completed(item: object): void {
    this.add('event_msg', { type: 'item_completed', thread_id: this.session.id, turn_id: this.turnId, item });
  }

  startTurn(prompt: string): void {
    this.endTurn();
    if (this.turns.length > 0) this.kit.tick(150_000);
    this.turns.push({ id: this.timeOrderedId(), prompt, firstOrdinal: this.ordinal, totalBefore: this.total });
    this.inTurn = true;
    this.add('event_msg', { type: 'task_started', turn_id: this.turnId, model_context_window: CONTEXT_WINDOW });
    this.add('turn_context', { turn_id: this.turnId, cwd: this.session.cwd, model: this.model });
  }

  recordRequest(): void {
    this.last = this.kit.request(false);
    this.total = addTokens(this.total, this.last);
    this.add('token_usage_record', {
      thread_id: this.session.id,
      response_id: `resp_${this.kit.hex(32)}`,
      model: this.model,
      usage: stored(this.last),
    });
  }

  /** Repeats the latest request, or gives the `estimate` of a context that was just compacted. */
  countTokens(estimate?: number): void {
    const last = estimate === undefined ? stored(this.last) : { ...stored(NO_TOKENS), total_tokens: estimate };
    const info = {
      total_token_usage: stored(this.total),
      last_token_usage: last,
      model_context_window: CONTEXT_WINDOW,
    };
    this.add('event_msg', { type: 'token_count', info });
  }

  rewind(): void {
    this.endTurn();
    const undone = this.turns.pop();
    if (!undone) return;
    this.kit.tick(30_000);
    this.ordinal = undone.firstOrdinal;
    this.total = undone.totalBefore;
    const base = { thread_id: this.session.id, end_ordinal_exclusive: this.ordinal };
    this.openPage(`_${this.timeOrderedId()}`, { history_base: base });
  }

  /** The last turn is left open, so that further steps only add lines. */
  save(): void {
    const { id, title, startedAt } = this.session;
    const root = join(this.home, '.codex');
    const folder = join(root, 'sessions', ...new Date(startedAt).toISOString().slice(0, 10).split('-'));
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      if (name.includes(id) && !this.pages.some((page) => page.name === name)) rmSync(join(folder, name));
    }
    for (const { name, lines } of this.pages) this.kit.writeFile(join(folder, name), jsonLines(lines));
    if (title === undefined) return;
    const path = join(root, TITLES_FILE);
    const titles = existsSync(path) ? readFileSync(path, 'utf8') : '';
    const entry = jsonLines([{ id, thread_name: title, updated_at: new Date(startedAt).toISOString() }]);
    if (!titles.includes(entry)) this.kit.writeFile(path, titles + entry);
  }

  private get turnId(): string | undefined {
    return this.turns.at(-1)?.id;
  }

  private get model(): string {
    return this.session.model ?? 'gpt-5.5';
  }

  private endTurn(): void {
    if (this.inTurn)
      this.add('event_msg', { type: 'task_complete', turn_id: this.turnId, last_agent_message: this.lastReply });
    this.inTurn = false;
    this.lastReply = null;
  }

  private openPage(suffix: string, fields: object): void {
    const { id, cwd, branch } = this.session;
    const timestamp = new Date(this.kit.now).toISOString();
    this.pages.push({ name: `rollout-${timestamp.slice(0, 19).replaceAll(':', '-')}-${id}${suffix}.jsonl`, lines: [] });
    this.add('session_meta', {
      id,
      session_id: this.parent ?? id,
      timestamp,
      cwd,
      cli_version: '0.177.3',
      source: this.parent ? { subagent: { thread_spawn: { parent_thread_id: this.parent, depth: 1 } } } : 'cli',
      history_mode: 'paginated',
      base_instructions: { text: 'You are a coding agent. Work in small steps and test what you change.' },
      git: { branch },
      ...fields,
    });
  }

  private timeOrderedId(): string {
    const digits = this.kit.now.toString(16).padStart(12, '0') + this.kit.hex(18);
    return digits.replace(/(.{8})(.{4})(.{3})(.{3})(.{12})/, '$1-$2-7$3-a$4-$5');
  }
}

function stored(tokens: Tokens): object {
  return {
    input_tokens: totalTokens(tokens) - tokens.output,
    cached_input_tokens: tokens.cacheRead ?? 0,
    cache_write_input_tokens: tokens.cacheWrite ?? 0,
    output_tokens: tokens.output,
    total_tokens: totalTokens(tokens),
  };
}
