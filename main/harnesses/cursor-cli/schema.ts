/** The agent state that the CLI and the editor share: blobs, named by their SHA-256, that point at one another. */
import type { Schema } from '../../stores/protobuf.ts';

const TODO: Schema = { 1: ['id', 'string'], 2: ['text', 'string'], 3: ['status', 'number'] };
const PATH: Schema = { 1: ['path', 'string'] };

function tool(args: Schema, success: Schema = {}, failures: Schema = {}): Schema {
  return { 1: ['args', args], 2: ['result', { 1: ['success', success], 2: ['error', {}], ...failures }] };
}

const SHELL_OUTPUT: Schema = { 5: ['stdout', 'string'], 6: ['stderr', 'string'], 7: ['durationMs', 'number'] };

const SHELL = tool(
  { 1: ['command', 'string'], 2: ['cwd', 'string'], 4: ['callId', 'string'] },
  { ...SHELL_OUTPUT, 10: ['output', 'string'] },
  {
    2: ['failure', { ...SHELL_OUTPUT, 3: ['exitCode', 'number'], 9: ['output', 'string'] }],
    3: ['timedOut', {}],
    4: ['rejected', {}],
    5: ['notStarted', {}],
    7: ['denied', {}],
  },
);

const READ = tool(
  { ...PATH, 2: ['offset', 'number'], 3: ['limit', 'number'] },
  {
    1: ['text', 'string'],
    4: ['lines', 'number'],
    5: ['size', 'number'],
    7: ['path', 'string'],
    10: ['textBlob', 'hex'],
  },
);

const EDIT = tool(
  { ...PATH, 6: ['streamed', 'string'] },
  {
    ...PATH,
    3: ['linesAdded', 'number'],
    4: ['linesRemoved', 'number'],
    5: ['diff', 'string'],
    6: ['before', 'string'],
    7: ['after', 'string'],
  },
);

const TASK = tool(
  { 1: ['description', 'string'], 2: ['prompt', 'string'], 4: ['model', 'string'] },
  { 1: ['steps', () => STEP, 'repeated'], 2: ['agentId', 'string'] },
);

/** Each tool's field bears the name that the tool has in messages, where that is known. */
export const TOOL_FIELDS: Schema = {
  1: ['Shell', SHELL],
  3: ['Delete', tool(PATH)],
  4: ['Glob', tool({ 1: ['folder', 'string'], 2: ['pattern', 'string'] })],
  5: ['Grep', tool({ 1: ['pattern', 'string'], 2: ['path', 'string'] })],
  8: ['Read', READ],
  9: [
    'TodoWrite',
    tool({ 1: ['todos', TODO, 'repeated'], 2: ['merge', 'number'] }, { 1: ['todos', TODO, 'repeated'] }),
  ],
  10: ['ReadTodos', tool({})],
  12: ['Edit', EDIT],
  13: ['LS', tool({})],
  14: ['ReadLints', tool({})],
  15: ['MCP', tool({ 1: ['name', 'string'], 4: ['server', 'string'], 5: ['tool', 'string'] })],
  16: ['SemanticSearch', tool({})],
  17: ['CreatePlan', tool({})],
  18: ['WebSearch', tool({})],
  19: ['Task', TASK],
  23: ['AskQuestion', tool({})],
  24: ['WebFetch', tool({})],
};

const TOOL_CALL: Schema = {
  ...TOOL_FIELDS,
  34: ['cutShort', { 1: ['step', 'hex'] }],
  57: ['callId', 'string'],
  59: ['startedAt', 'number'],
  60: ['endedAt', 'number'],
};

const STEP: Schema = {
  1: ['reply', { 1: ['text', 'string'], 2: ['startedAt', 'number'], 3: ['endedAt', 'number'] }],
  2: ['call', TOOL_CALL],
  3: [
    'thinking',
    { 1: ['text', 'string'], 2: ['durationMs', 'number'], 3: ['startedAt', 'number'], 4: ['endedAt', 'number'] },
  ],
};

const IMAGE: Schema = {
  1: ['blob', 'hex'],
  3: ['path', 'string'],
  7: ['mediaType', 'string'],
  8: ['base64', 'base64'],
};

const USER_MESSAGE: Schema = {
  1: ['text', 'string'],
  2: ['id', 'string'],
  3: ['attachments', { 1: ['images', IMAGE, 'repeated'] }],
  5: ['simulated', 'number'],
  10: ['rootBefore', 'hex'],
  18: ['textBlob', 'hex'],
  25: ['sentAt', 'number'],
};

const TURN: Schema = {
  1: ['agent', { 1: ['prompt', 'hex'], 2: ['steps', 'hex', 'repeated'], 3: ['requestId', 'string'] }],
  2: ['shell', { 1: ['command', 'hex'], 2: ['output', 'hex'] }],
};

const ARCHIVE: Schema = {
  1: ['messages', 'hex', 'repeated'],
  2: ['summary', 'string'],
  3: ['tailLength', 'number'],
  4: ['summaryMessage', 'hex'],
};

const ROOT: Schema = {
  1: ['messages', 'hex', 'repeated'],
  3: ['todos', 'hex', 'repeated'],
  4: ['pendingCalls', 'string', 'repeated'],
  5: ['context', { 1: ['tokens', 'number'], 2: ['window', 'number'] }],
  6: ['summary', 'hex'],
  7: ['plan', 'hex'],
  8: ['turns', 'hex', 'repeated'],
  9: ['workspaces', 'string', 'repeated'],
  10: ['mode', 'number'],
  11: ['olderArchive', 'hex'],
  13: ['archives', 'hex', 'repeated'],
  15: ['files', { ...PATH, 2: ['content', { 1: ['now', 'hex'], 2: ['before', 'hex'] }] }, 'repeated'],
  16: ['subagents', { 1: ['id', 'string'], 2: ['state', { 1: ['root', () => ROOT] }] }, 'repeated'],
  17: ['selfSummaries', 'number'],
  18: ['pathsRead', 'string', 'repeated'],
  19: ['branch', 'string'],
  21: ['repositories', { ...PATH, 2: ['branch', 'string'] }, 'repeated'],
  26: ['startedAt', 'number'],
  27: ['timeZone', 'string'],
  37: ['messagesAtCompaction', 'number'],
};

export const SCHEMAS = {
  root: ROOT,
  turn: TURN,
  userMessage: USER_MESSAGE,
  step: STEP,
  archive: ARCHIVE,
  todo: TODO,
  note: { 1: ['text', 'string'] },
  shellOutput: { 1: ['stdout', 'string'], 2: ['stderr', 'string'], 3: ['exitCode', 'number'] },
} satisfies Record<string, Schema>;

/** `unknown` is a blob that a field outside these schemas points at. */
export type BlobKind = keyof typeof SCHEMAS | 'message' | 'text' | 'image' | 'unknown';

/** A blob has no tag: its kind follows from the field that points at it. `rootBefore` leads only to earlier saves. */
export const LINKS: Partial<Record<BlobKind, Readonly<Record<string, BlobKind>>>> = {
  root: {
    turns: 'turn',
    archives: 'archive',
    olderArchive: 'archive',
    messages: 'message',
    todos: 'todo',
    summary: 'note',
    plan: 'note',
    'files.content.now': 'text',
    'files.content.before': 'text',
  },
  turn: {
    'agent.prompt': 'userMessage',
    'agent.steps': 'step',
    'shell.command': 'note',
    'shell.output': 'shellOutput',
  },
  userMessage: { textBlob: 'text', 'attachments.images.blob': 'image' },
  step: { 'call.cutShort.step': 'step', 'call.Read.result.success.textBlob': 'text' },
  archive: { messages: 'message', summaryMessage: 'message' },
};
