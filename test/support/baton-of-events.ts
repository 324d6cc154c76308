import { buildBaton } from '../../main/baton/build.ts';
import { studyOf } from '../../main/baton/study.ts';
import { NO_MARKS } from '../../shared/audit.ts';

/** The baton of events that no store holds. */
export async function batonOf(
  bodies,
  choices = {},
  { id = '0a1b2c3d4e5f6a7b', marks = NO_MARKS, harness = 'codex', ...more } = {},
) {
  const history = bodies.map((body, seq) => ({ text: '', ...body, seq, key: `${seq}`, at: null, sessionId: id }));
  const session = { id, harness, title: 'A title', cwd: null, branch: null, updatedAt: null, ...more };
  const study = () => studyOf({ session, history, marks, find: () => undefined });
  return (await buildBaton({ session, study }, choices)).baton;
}

export const call = (tool, text = '') => ({ kind: 'tool', text, tool: { name: 'tool', outcome: 'ok', ...tool } });
export const change = (path, before, after) =>
  call({ action: 'edit', path, edits: [{ path, change: 'modify', replacements: [{ before, after }] }] });
export const run = (command, outcome = 'ok', output = '') => call({ action: 'shell', command, outcome }, output);
