import type { JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { EventDraft, Output, SessionOutput } from '../decoder.ts';

/** What is carried from line to line of one agent's log. Each list is emptied by a new turn or a compaction. */
export interface Agent {
  createdAt?: number;
  /** What a fork's log tells without `state.json`: the id of the first step that it copied, and when it was made. */
  firstStep?: string;
  forkedAt?: number;
  cwd?: string;
  /** The user's name for the model, and the real one where a request states it. */
  alias?: string;
  model?: string;
  events: number;
  requests: number;
  /** Inputs whose context message is still to come: the event's key, and the prompt id that 2.x gives. */
  waiting: [key: string, id: string | null][];
  /** The latest inputs by prompt id. */
  inputs: [id: string, key: string][];
  /** This turn's calls. Some providers use a call id again in the next turn. */
  calls: [id: string, key: string][];
  /** This turn's replies and reasoning by message id, and those of the step under way. */
  steps: [messageId: string, keys: string[]][];
  step: string[];
  /** The first event of each message in the model's context. Compactions of 0.10 count these. */
  context: (string | null)[];
  /** Where in `context` the step under way stands. */
  stepAt?: number;
  /** The prompts in the context. `at` is null for those that a compaction carried over. */
  prompts: { key: string; at: number | null }[];
  trigger?: 'manual' | 'auto';
  anchor?: string;
}

export interface State {
  readonly key: string;
  readonly nativeId?: string;
  readonly agents: [name: string, agent: Agent][];
  workDir?: string;
  metadata?: {
    readonly title?: string;
    readonly cwd?: string;
    readonly createdAt?: number;
    readonly forkedFrom?: string;
    readonly parents: [agent: string, parent: string][];
  };
}

export interface Line {
  readonly value: JsonObject;
  readonly ref: RecordRef;
  readonly at: number | null;
  /** The key of the session in whose folder the log lies. */
  readonly owner: string;
  readonly agent: Agent;
  readonly session: SessionOutput;
  readonly out: Output;
}

export function agentNamed(state: State, name: string): Agent {
  const known = latest(state.agents, name);
  if (known) return known;
  const lists = { waiting: [], inputs: [], calls: [], steps: [], step: [], context: [], prompts: [] };
  const agent: Agent = { events: 0, requests: 0, ...lists };
  state.agents.push([name, agent]);
  return agent;
}

export function latest<Value>(pairs: readonly (readonly [string, Value])[], id: unknown): Value | undefined {
  return pairs.findLast(([known]) => known === id)?.[1];
}

/** A fork's log begins as a copy, so there a count with the time names the same event as in its parent. */
export function addEvent(line: Line, event: EventDraft, ref: RecordRef = line.ref): string {
  const key = `${line.agent.events++}@${line.at}`;
  line.session.add(key, event, ref);
  return key;
}

export function modelOf({ model, alias }: Agent): string | undefined {
  return model ?? alias;
}
