/** Entries in the format that Pi, Oh My Pi and OpenClaw share. */
import { Scanner } from '../../main/stores/scanner.ts';

export const START = Date.UTC(2026, 4, 1, 9);

export const time = (seconds) => new Date(START + seconds * 1000).toISOString();
export const fileName = (id) => `2026-05-01T09-00-00-000Z_${id}.jsonl`;
export const header = (id, fields) => ({
  type: 'session',
  version: 3,
  id,
  timestamp: time(0),
  cwd: '/work/atlas',
  ...fields,
});
export const tokens = (input, fields) => ({ input, output: 10, cacheRead: 0, cacheWrite: 0, ...fields });
export const text = (words) => ({ type: 'text', text: words });
export const message = (role, fields) => ({ type: 'message', message: { role, ...fields } });
export const user = (content, fields) => message('user', { content, ...fields });
export const reply = (words, fields) => message('assistant', { content: [text(words)], model: 'gpt-5', ...fields });
export const call = (name, input, id = 'c') =>
  reply('', { content: [{ type: 'toolCall', id, name, arguments: input }] });
export const result = (words, fields) => message('toolResult', { toolCallId: 'c', content: [text(words)], ...fields });

/** Gives entries the ids e1, e2…, a second each, and the entry before as parent, unless they say otherwise. */
export function chain(entries, first = 1) {
  return entries.map((entry, at) => {
    const number = first + at;
    return { id: `e${number}`, parentId: number > 1 ? `e${number - 1}` : null, timestamp: time(number), ...entry };
  });
}

export const withId = (indexed, id) => indexed.sessions().find(({ nativeId }) => nativeId === id);

/** The ids of the harnesses that take a stray file for their own. */
export function adopters(harnesses, path, head) {
  return harnesses.filter((harness) => harness.adopt(path, head, new Scanner()).length > 0).map(({ id }) => id);
}
