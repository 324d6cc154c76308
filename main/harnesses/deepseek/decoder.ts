import { asCount, asObject, asString, asTime, isObject, type JsonObject, lookup } from '../../../shared/json.ts';
import type { Decoder, Output } from '../decoder.ts';
import { linkSubagents, takeCall, takeDispatch, takeResult, takeTodos } from './calls.ts';
import { endCompaction, startCompaction, takeSummary } from './compaction.ts';
import { showQueued, takeInbox, takeResponse, takeTitleRequest, takeUserMessage } from './messages.ts';
import { type Line, notify, type State } from './state.ts';
import { showUnfinished, takeChunk, takeFailedAttempt } from './stream.ts';

const asInstructions = ({ out, ref }: Line): void => out.instructions(ref);

const HANDLERS: Readonly<Record<string, (line: Line) => void>> = {
  'agent/inbox/spliced': takeInbox,
  'user/message': takeUserMessage,
  'assistant/message': takeResponse,
  'assistant/attempt': takeFailedAttempt,
  'assistant/chunk': takeChunk,
  'text-chunks': takeChunk,
  'reasoning-chunks': takeChunk,
  'tool-call-chunks': takeChunk,
  'step/end': ({ state }) => showUnfinished(state),
  'tool/call': takeCall,
  'tool/result': takeResult,
  'tool/code-dispatch-start': takeCall,
  'tool/ptc-dispatch-start': takeCall,
  'tool/code-dispatch': takeDispatch,
  'tool/ptc-dispatch': takeDispatch,
  'todo/write': takeTodos,
  'compaction/start': startCompaction,
  'compaction/summary': takeSummary,
  'compaction/end': endCompaction,
  'system/message': asInstructions,
  'request/header': asInstructions,
  'request/context': ({ session, data }) => session.describe({ contextWindow: asCount(data.contextWindow) }),
  'session/title': takeTitle,
  'session/title-llm-request': takeTitleRequest,
  'subagent/descriptor': takeLabel,
  'command/run': (line) =>
    notify(line, 'Command', `/${asString(line.data.name)} ${asString(line.data.args)?.trim() ?? ''}`.trim()),
  'command/done': takeCommandResult,
  'turn/end': endTurn,
};

const BOOKKEEPING = new Set([
  'turn/start',
  'step/start',
  'session/end-seed',
  'subagent/catalog',
  'compaction/prune',
  'permission/preset',
  'sandbox/mode',
  'approval/policy',
  'approval/asked',
  'approval/decided',
  'model/selection',
  'plan/mode',
]);

export const decoder: Decoder<State> = {
  resumable: false,
  start: (hints) => ({
    hints,
    key: hints.id ?? '',
    hasLabel: false,
    context: new Map(),
    calls: new Map(),
    delegations: [],
    queued: new Map(),
    prompts: new Map(),
    streamed: new Map(),
  }),
  record(state, { value, ref }, out) {
    if (!isObject(value)) return out.problem('The record is not a JSON object', ref);
    const type = asString(value.type) ?? '(no type)';
    if (!state.header) open(state, type === 'session' ? value : {}, out);
    const handle = lookup(HANDLERS, type);
    const at = asTime(value.time ?? value.time0);
    const copied = isCopied(state.header ?? {}, value, at);
    if (handle)
      handle({ state, out, session: out.session(state.key), value, data: asObject(value.data), ref, at, copied });
    else if (type !== 'session' && !BOOKKEEPING.has(type)) out.unknown(type, ref);
  },
  settle(state, out) {
    if (!state.header) return;
    showUnfinished(state);
    showQueued(state);
    linkSubagents(state, out.session(state.key));
  },
};

function open(state: State, header: JsonObject, out: Output): void {
  state.header = header;
  state.key = asString(header.id) || state.key;
  const parent = asString(header.parentSession);
  out.session(state.key).describe({
    nativeId: state.key,
    cwd: asString(header.cwd),
    openedAt: asTime(header.createdAt) ?? undefined,
    formatVersion: asCount(header.version)?.toString(),
    parent: parent ? { key: parent, relation: header.origin === 'subagent' ? 'subagent' : 'fork' } : undefined,
    sharesKeys: true,
  });
}

/** From format 2 on, the mark that ends a seed comes only after it. Its events keep their times, which tell as much. */
function isCopied(header: JsonObject, event: JsonObject, at: number | null): boolean {
  const [seedLength, seq] = [asCount(header.seedLength), asCount(event.seq ?? event.seq0)];
  if (seedLength !== undefined && seq !== undefined) return seq < seedLength;
  return header.isSeeded === true && at !== null && at < (asTime(header.createdAt) ?? 0);
}

function takeTitle({ state, session, data }: Line): void {
  // The stand-in is the first five words of the prompt, and the prompt itself says more.
  if (asObject(data.source).kind !== 'fallback' && !state.hasLabel) session.describe({ title: asString(data.title) });
}

function takeLabel({ state, session, data, copied }: Line): void {
  if (copied || !asString(data.label)) return;
  state.hasLabel = true;
  session.describe({ title: asString(data.label) });
}

function takeCommandResult(line: Line): void {
  const text = asString(line.data.text);
  if (text) notify(line, 'Command output', text, line.data.kind === 'error' || undefined);
}

function endTurn(line: Line): void {
  const reason = asObject(line.data.reason);
  const error = asObject(reason.error ?? reason.failure ?? reason);
  if (reason.kind === 'error') notify(line, 'Request failed', asString(error.message) ?? '', true);
  else if (reason.kind !== 'completed') notify(line, 'Turn ended early', asString(reason.kind) ?? '');
  const isLimited = reason.kind === 'error' && (error.status === 429 || /rate.?limit/i.test(`${error.code}`));
  line.session.describe({ rateLimit: isLimited ? { resetsAt: null } : null });
}
