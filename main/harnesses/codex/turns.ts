/** The lines that open, close and interrupt a turn. */
import { asCount, asString, type JsonObject } from '../../../shared/json.ts';
import { amendCompaction } from './compaction.ts';
import { addEvent, digest, digestOfText, isCopied, type Line } from './line.ts';
import { settleGuesses } from './pairing.ts';

const UUID_V7 = /^[0-9a-f]{8}-[0-9a-f]{4}-7/;
const USAGE_LIMIT = /usage[ _]limit/i;

export function readTurnStarted(line: Line, event: JsonObject): void {
  const { state } = line;
  endTurn(line);
  state.turn = 'started';
  state.usage.turnHasRecords = false;
  state.usage.contextWindow = asCount(event.model_context_window) ?? state.usage.contextWindow;
  const turnId = asString(event.turn_id) ?? '';
  if (!UUID_V7.test(turnId)) return;
  // A fork and its parent must not share a key just because the same words were typed in both.
  state.chain = digest(state.chain + turnId);
  // Such ids sort by time, and a turn that is older than its thread was copied.
  if (state.copying && UUID_V7.test(state.thread)) state.copying = turnId < state.thread ? 'in-turn' : undefined;
}

export function readTurnContext({ state, session, out, ref }: Line, context: JsonObject): void {
  state.model = asString(context.model) ?? state.model;
  if (context.user_instructions || context.developer_instructions) out.instructions(ref);
  if (state.cwd === undefined) {
    state.cwd = asString(context.cwd);
    session.describe({ cwd: state.cwd });
  }
}

export function readTurnComplete(line: Line, event: JsonObject): void {
  const { lastReply } = line.state;
  const text = asString(event.last_agent_message);
  if (text && lastReply?.digest === digestOfText(text)) line.session.copy(lastReply.key, line.ref);
  else if (text) line.out.repetition(line.ref);
  endTurn(line);
}

export function readTurnAborted(line: Line, event: JsonObject): void {
  // A subagent's copy of its parent ends in an abort that never happened.
  const isFalse = isCopied(line) && line.state.ownFromOrdinal !== undefined;
  const text = `The turn was stopped (${asString(event.reason) ?? 'no reason given'}).`;
  if (!isFalse) addEvent(line, { kind: 'notice', label: 'Interrupted', text });
  endTurn(line);
}

export function readError(line: Line, event: JsonObject): void {
  const text = asString(event.message) ?? '';
  if (USAGE_LIMIT.test(asString(event.codex_error_info) ?? text)) line.state.usage.limited = true;
  addEvent(line, { kind: 'notice', label: 'Error', isError: true, text });
}

export function readWarning(line: Line, event: JsonObject): void {
  addEvent(line, { kind: 'notice', label: 'Warning', text: asString(event.message) ?? '' });
}

/** The turn has a prompt or a call, so it is not the turn of a `/compact`. */
export function noteWork(line: Line): void {
  const { state } = line;
  if (state.turn === 'started') {
    // Codex can compact on its own before it records the turn's prompt.
    amendCompaction(line, { trigger: 'auto' });
    state.turn = 'working';
  }
  state.compaction = undefined;
}

/** The model has answered, so any rate limit is over, and the next count is a new one. */
export function noteAnswer(line: Line): void {
  const { usage } = line.state;
  settleGuesses(line);
  usage.carriedOver = false;
  usage.limited &&= false;
}

function endTurn(line: Line): void {
  const { state } = line;
  settleGuesses(line);
  state.turn = undefined;
  state.unpaired = [];
  state.lastReply = undefined;
  state.compaction = undefined;
  state.expectsSummary = false;
  if (state.copying) state.copying = 'between-turns';
}
