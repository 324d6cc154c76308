/** Lines of a Codex rollout, for tests to build small stores from. */
import { join } from 'node:path';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

/** UUIDv7s that sort by `n`. */
export const id = (n) => `019b0000-${String(n).padStart(4, '0')}-7000-8000-000000000000`;
export const THREAD = id(100);
export const TIME = '2026-03-09T10:00:00.000Z';

export const line = (type, payload, extra = {}) => ({ timestamp: TIME, type, payload, ...extra });
export const item = (type, fields = {}, extra = {}) => line('response_item', { type, ...fields }, extra);
export const event = (type, fields = {}) => line('event_msg', { type, ...fields });
export const completed = (type, fields = {}) => event('item_completed', { item: { type, ...fields } });
export const meta = (fields = {}) =>
  line('session_meta', { id: THREAD, timestamp: TIME, cwd: '/work/atlas', ...fields });
export const turn = (n) => event('task_started', { turn_id: id(n), model_context_window: 1000 });
export const done = (last = null) => event('task_complete', { last_agent_message: last });

const parts = (texts) => texts.map((text) => (typeof text === 'string' ? { type: 'input_text', text } : text));
export const user = (...texts) => item('message', { role: 'user', content: parts(texts) });
export const assistant = (text, extra = {}) =>
  item('message', { role: 'assistant', content: [{ type: 'output_text', text }] }, extra);
export const prompt = (text) => [user(text), event('user_message', { message: text })];
export const reply = (text) => [event('agent_message', { message: text }), assistant(text)];

export const call = (callId, name, args) =>
  item('function_call', { name, call_id: callId, arguments: JSON.stringify(args) });
export const output = (callId, value) => item('function_call_output', { call_id: callId, output: value });
export const script = (callId, input) => item('custom_tool_call', { name: 'exec', call_id: callId, input });
export const printed = (callId, status, ...texts) =>
  item('custom_tool_call_output', {
    call_id: callId,
    output: parts([`Script ${status}\nWall time 0.1 seconds\nOutput:\n`, ...texts]),
  });
export const ran = (itemId, command, exitCode, fields = {}) =>
  completed('CommandExecution', { id: itemId, command: ['/bin/zsh', '-lc', command], exit_code: exitCode, ...fields });

export const tokens = (input, out = 0, cached = 0) => ({
  input_tokens: input,
  cached_input_tokens: cached,
  output_tokens: out,
  total_tokens: input + out,
});
export const count = (total, last) =>
  event('token_count', { info: { total_token_usage: tokens(total), last_token_usage: tokens(last) } });
export const estimate = (total, size) =>
  event('token_count', {
    info: { total_token_usage: tokens(total), last_token_usage: { ...tokens(0), total_tokens: size } },
  });
export const usageRecord = (responseId, usage, thread = THREAD) =>
  line('token_usage_record', { thread_id: thread, response_id: responseId, model: 'gpt-5.5', usage });

export const paginated = (lines, first = 0) => lines.flat().map((each, index) => ({ ...each, ordinal: first + index }));

export const rolloutPath = (home, name = THREAD, folder = 'sessions/2026/03/09') =>
  join(home, '.codex', folder, `rollout-2026-03-09T10-00-00-${name}.jsonl`);

/** Indexes rollouts given by the ids in their names. */
export async function indexThreads(files) {
  const home = scratch();
  for (const [name, lines] of Object.entries(files)) put(rolloutPath(home, name), lines.flat());
  const index = await indexHome(home);
  const session = (nativeId = THREAD) => index.sessions().find((each) => each.nativeId === nativeId);
  const events = (nativeId = THREAD) => index.events(session(nativeId));
  return { ...index, home, session, events, gists: (nativeId = THREAD) => events(nativeId).map(gist) };
}

export const indexLines = (...lines) => indexThreads({ [THREAD]: [meta(), ...lines] });
export const indexPaginated = (...lines) => indexThreads({ [THREAD]: paginated([meta(), ...lines]) });
