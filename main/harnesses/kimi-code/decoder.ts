import { createHash } from 'node:crypto';
import { asCount, asObject, asString, asTime, isObject, type JsonObject, lookup } from '../../../shared/json.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import type { SourceRecord } from '../../stores/source.ts';
import { type Decoder, type Output, within } from '../decoder.ts';
import { readClear, readCompaction, readUndo } from './context-changes.ts';
import { agentOf, INDEX_PART, MAIN_AGENT } from './discover.ts';
import { readTurnInput, readUserMessage } from './inputs.ts';
import { type Agent, addEvent, agentNamed, type Line, latest, modelOf, type State } from './state.ts';
import { readLoopEvent, readMessageCopy, readSpawn, readStore, readWholeMessage } from './steps.ts';

const BOOKKEEPING =
  /^(agent\.(turn\.\w+|switched)|context\.update_token_count|(file_history|full_compaction|micro_compaction|permission|plan_mode|swarm_mode|goal|plugin|prompt|runtime|subagent|task|token_counting|tools|turn)\.[\w.]+)$/;
const AGENTS_MD = /`AGENTS\.md` instructions are:\s*(`{4,})\n([\s\S]*?)\n\1/;
const STOCK_TITLE = /^(New Session$|Fork: session_)/;

const READERS: Readonly<Record<string, (line: Line) => void>> = {
  metadata: readHeader,
  forked: ({ agent, at }) => {
    agent.forkedAt = at ?? undefined;
  },
  'config.update': readProfile,
  'profile.bind': readProfile,
  'llm.tools_snapshot': ({ out, ref }) => out.instructions(ref),
  'mcp.tools_discovered': ({ out, ref }) => out.instructions(ref),
  'llm.request': ({ agent, value }) => {
    agent.alias = asString(value.modelAlias) ?? agent.alias;
    agent.model = asString(value.model);
  },
  'usage.record': readUsage,
  'token_counting.measured': readContextSize,
  'token_counting.rebased': readContextSize,
  'turn.prompt': readTurnInput,
  'turn.steer': readTurnInput,
  'turn.ended': readTurnEnd,
  'context.append_message': (line) => {
    const message = asObject(line.value.message);
    if (message.role === 'assistant' || message.role === 'tool') readWholeMessage(line, message);
    else readUserMessage(line, message);
  },
  'context.append_loop_event': readLoopEvent,
  'agent.message.appended': readMessageCopy,
  'tools.update_store': readStore,
  'subagent.spawned': readSpawn,
  'full_compaction.begin': ({ agent, value }) => {
    agent.trigger = value.source === 'manual' || value.source === 'auto' ? value.source : undefined;
  },
  'context.apply_compaction': readCompaction,
  'context.undo': readUndo,
  'context.clear': readClear,
};

export const decoder: Decoder<State> = {
  resumable: true,
  start: ({ sessionId, name, workspace }) => ({
    key: sessionId ?? name ?? '',
    nativeId: sessionId,
    workDir: workspace,
    agents: [],
  }),
  record,
  settle(state, out) {
    for (const [name, agent] of state.agents) out.session(keyOf(state.key, name)).describe(factsOf(state, name, agent));
    // A session that was opened and left has only its set-up lines.
    if (state.agents.some(([, agent]) => agent.alias !== undefined && agent.events === 0)) out.expectNoEvents();
  },
};

/** A subagent's folder name repeats from session to session. */
function keyOf(session: string, agent: string): string {
  return agent === MAIN_AGENT ? session : `${session}/${agent}`;
}

function record(state: State, { value, ref }: SourceRecord, out: Output): void {
  if (!isObject(value)) {
    out.problem('The record is not a JSON object', ref);
    return;
  }
  if (ref.part === INDEX_PART) state.workDir = asString(value.workDir) ?? state.workDir;
  else if (ref.part.endsWith('/state.json')) state.metadata = metadataOf(value);
  else {
    const name = agentOf(ref.part);
    const type = asString(value.type) ?? '(none)';
    const read = lookup(READERS, type);
    const [agent, session] = [agentNamed(state, name), out.session(keyOf(state.key, name))];
    if (read) read({ value, ref, at: asTime(value.time), owner: state.key, agent, session, out });
    else if (!BOOKKEEPING.test(type)) out.unknown(type, ref);
  }
}

function metadataOf(value: JsonObject): State['metadata'] {
  const title = asString(value.title);
  const agents = Object.entries(asObject(value.agents));
  return {
    title: value.isCustomTitle === true || !STOCK_TITLE.test(title ?? '') ? title : undefined,
    cwd: asString(value.cwd ?? value.workDir),
    createdAt: asTime(value.createdAt) ?? undefined,
    forkedFrom: asString(value.forkedFrom),
    parents: agents.map(([name, agent]) => [name, asString(asObject(agent).parentAgentId) ?? MAIN_AGENT]),
  };
}

function factsOf(state: State, name: string, agent: Agent): SessionFacts {
  const { title, cwd, createdAt, forkedFrom, parents = [] } = state.metadata ?? {};
  const common = { cwd: cwd ?? agent.cwd ?? state.workDir, resumeHandle: state.nativeId };
  if (name === MAIN_AGENT) {
    return {
      ...common,
      nativeId: state.nativeId,
      title,
      openedAt: createdAt ?? agent.forkedAt ?? agent.createdAt,
      parent: forkedFrom ? { key: forkedFrom, relation: 'fork' } : undefined,
      sharesKeys: true,
      lineage: agent.firstStep,
    };
  }
  // A fork copies its parent's subagents too. Placed under its original, such a copy counts once.
  const forkedAt = forkedFrom ? createdAt : latest(state.agents, MAIN_AGENT)?.forkedAt;
  const isCopy = (agent.createdAt ?? 0) < (forkedAt ?? 0);
  const key = isCopy && forkedFrom ? keyOf(forkedFrom, name) : keyOf(state.key, latest(parents, name) ?? MAIN_AGENT);
  return {
    ...common,
    openedAt: agent.createdAt,
    parent: { key, relation: 'subagent' },
    sharesKeys: isCopy,
    isCopy,
    lineage: agent.firstStep,
  };
}

function readHeader({ value, agent, session }: Line): void {
  agent.createdAt = asTime(value.created_at) ?? undefined;
  session.describe({ formatVersion: asString(value.protocol_version), harnessVersion: asString(value.app_version) });
}

function readProfile(line: Line): void {
  const { value, agent, ref, at } = line;
  const alias = asString(value.modelAlias);
  if (alias && alias !== agent.alias) Object.assign(agent, { alias, model: undefined });
  agent.cwd = asString(asObject(value.environmentDisclosure).cwd ?? value.cwd) ?? agent.cwd;
  const systemPrompt = asString(value.systemPrompt);
  if (systemPrompt === undefined) return;
  line.out.instructions(ref);
  const text = AGENTS_MD.exec(systemPrompt)?.[2]?.trim();
  const digest = text && createHash('sha1').update(text).digest('base64url');
  if (!text || digest === agent.anchor) return;
  agent.anchor = digest;
  addEvent(line, { kind: 'context', label: 'AGENTS.md', anchor: true, text, at }, within(ref, '/systemPrompt', text));
}

function readUsage({ value, agent, session, ref, at, out }: Line): void {
  const usage = asObject(value.usage);
  const [input, output] = [asCount(usage.inputOther), asCount(usage.output)];
  const [cacheRead, cacheWrite] = [asCount(usage.inputCacheRead) ?? null, asCount(usage.inputCacheCreation) ?? null];
  const key = `${agent.requests++}@${at}`;
  if (input === undefined || output === undefined) {
    out.problem('The token counts are not numbers, so this request is not counted', ref);
    return;
  }
  const alias = asString(value.model);
  const model = (alias === undefined || alias === agent.alias ? modelOf(agent) : alias) ?? null;
  // The scope "session" is one request outside a turn, not a running total.
  const scope = value.usageScope === 'session' ? 'side' : undefined;
  session.request(key, { at, model, input, output, cacheRead, cacheWrite, scope }, ref);
}

function readContextSize({ session, value }: Line): void {
  session.describe({ contextTokens: asCount(value.tokens) });
}

function readTurnEnd(line: Line): void {
  const { reason, error } = line.value;
  if (typeof reason !== 'string' || reason === 'completed') return;
  const text = asString(asObject(error).message ?? error) ?? `The turn ended: ${reason}.`;
  addEvent(line, { kind: 'notice', label: 'Turn ended', text, at: line.at, isError: reason === 'failed' || undefined });
}
