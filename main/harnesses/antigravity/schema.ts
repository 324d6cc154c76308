import type { Schema } from '../../stores/protobuf.ts';

export const STEP_TYPES = { edit: 5, viewFile: 8, prompt: 14, model: 15, command: 21, checkpoint: 23, tool: 132 };
export const STATUS = { pending: 1, running: 2, done: 3, cancelled: 6, error: 7, interrupted: 12 };

const TIME: Schema = { 1: ['seconds', 'number'], 2: ['nanos', 'number'] };
const TEXT: Schema = { 1: ['text', 'string'] };
const CALL: Schema = { 1: ['id', 'string'], 2: ['name', 'string'], 3: ['arguments', 'string'] };
const IMAGE: Schema = { 1: ['base64', 'string'], 2: ['mediaType', 'string'] };
const MEDIA: Schema = { 1: ['mediaType', 'string'], 2: ['base64', 'base64'] };
const LISTING: Schema = { 3: ['output', 'string'] };

const USAGE: Schema = {
  2: ['input', 'number'],
  3: ['output', 'number'],
  4: ['cacheWrite', 'number'],
  5: ['cacheRead', 'number'],
  9: ['reasoningOutput', 'number'],
  10: ['replyOutput', 'number'],
  11: ['requestId', 'string'],
};

export const METADATA: Schema = {
  1: ['createdAt', TIME],
  3: ['author', 'number'],
  4: ['answers', CALL],
  8: ['completedAt', TIME],
  9: ['usage', USAGE],
  11: ['modelNumber', 'number'],
  12: ['turnId', 'string'],
};

export const STEP: Schema = {
  1: ['type', 'number'],
  4: ['status', 'number'],
  5: ['metadata', METADATA],
  10: ['edit', {}],
  13: ['grep', LISTING],
  14: ['viewFile', { 1: ['uri', 'string'], 4: ['content', 'string'], 12: ['fileBytes', 'number'] }],
  15: ['list', { 3: ['entries', { 1: ['name', 'string'] }, 'repeated'] }],
  19: [
    'prompt',
    {
      2: ['text', 'string'],
      3: ['items', TEXT, 'repeated'],
      5: ['images', IMAGE, 'repeated'],
      9: ['media', MEDIA, 'repeated'],
    },
  ],
  20: [
    'response',
    {
      1: ['text', 'string'],
      3: ['reasoning', 'string'],
      6: ['messageId', 'string'],
      7: ['calls', CALL, 'repeated'],
      8: ['textAgain', 'string'],
    },
  ],
  28: [
    'command',
    {
      2: ['cwd', 'string'],
      6: ['exitCode', 'number'],
      14: ['rejected', 'number'],
      21: ['output', TEXT],
      23: ['commandLine', 'string'],
    },
  ],
  30: [
    'checkpoint',
    {
      1: ['number', 'number'],
      4: ['goal', 'string'],
      5: ['summary', 'string'],
      6: ['codeSummary', 'string'],
      9: ['titleOnly', 'number'],
      10: ['title', 'string'],
      11: ['firstStep', 'number'],
      12: ['endStep', 'number'],
      19: ['prompts', 'string', 'repeated'],
    },
  ],
  31: ['error', {}],
  47: ['mcp', LISTING],
  103: ['reminder', TEXT],
  111: ['history', TEXT],
  114: ['systemMessage', TEXT],
  140: [
    'tool',
    { 1: ['arguments', { 1: ['key', 'string'], 2: ['value', 'string'] }, 'repeated'], 2: ['result', TEXT] },
  ],
  143: ['subagent', {}],
};

const SENT_MESSAGE: Schema = {
  2: ['role', 'number'],
  3: ['text', 'string'],
  6: ['calls', CALL, 'repeated'],
  7: ['callId', 'string'],
  11: ['reasoning', 'string'],
  18: ['step', 'number'],
};

export const GENERATION: Schema = {
  1: [
    'request',
    {
      1: ['systemPrompt', 'string'],
      2: ['messages', SENT_MESSAGE, 'repeated'],
      4: ['usage', USAGE],
      8: ['tools', { 1: ['name', 'string'], 2: ['description', 'string'], 3: ['parameters', 'string'] }, 'repeated'],
      9: ['start', { 1: ['checkpoint', 'number'], 10: ['context', { 1: ['tokens', 'number'] }] }],
      16: ['promptSections', { 1: ['name', 'string'], 2: ['text', 'string'] }, 'repeated'],
      17: ['attempts', { 2: ['usage', USAGE] }, 'repeated'],
      19: ['model', 'string'],
      21: ['modelLabel', 'string'],
    },
  ],
  2: ['steps', 'packed'],
};

export const TRAJECTORY: Schema = {
  1: ['workspaces', { 1: ['uri', 'string'], 2: ['repositoryUri', 'string'], 4: ['branch', 'string'] }, 'repeated'],
  2: ['createdAt', TIME],
  5: ['parentId', 'string'],
  6: ['rootId', 'string'],
  7: ['workspaceUris', 'string', 'repeated'],
  17: ['depth', 'number'],
  18: ['projectId', 'string'],
};
