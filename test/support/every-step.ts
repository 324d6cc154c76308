export const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
export const TODOS = [
  { text: 'Clamp the zoom', status: 'completed' },
  { text: 'Document the limit', status: 'pending' },
];
/** A conversation with one of everything. */
export const EVERY_STEP = [
  { kind: 'prompt', text: 'The map zooms past level 22. Stop it: 缩放\u2028"quoted" <b>bold</b>', pngBase64: PIXEL },
  { kind: 'reasoning', text: 'The limit is probably missing.' },
  { kind: 'reply', text: 'I will look at the zoom code.' },
  { kind: 'read', path: 'src/zoom.ts', content: 'export const next = (level) => level + 1;\n' },
  { kind: 'edit', path: 'src/zoom.ts', before: 'level + 1', after: 'Math.min(22, level + 1)' },
  { kind: 'shell', command: 'npm test', output: 'FAIL zoom.test.ts: expected 22', exitCode: 2 },
  { kind: 'todos', todos: TODOS },
  { kind: 'reply', text: 'The zoom is clamped, but one test fails.' },
  { kind: 'prompt', text: 'continue' },
  { kind: 'subagent', task: 'Find other zoom limits.', steps: [{ kind: 'reply', text: 'There are none.' }] },
  { kind: 'reply', text: 'No other limit exists.' },
  { kind: 'compaction', summary: 'The zoom level is now clamped at 22.' },
  { kind: 'prompt', text: 'continue' },
  { kind: 'shell', command: 'npm run lint', output: 'clean', exitCode: 0 },
  { kind: 'reply', text: 'Lint is clean.' },
];
