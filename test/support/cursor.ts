import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { proto } from './row-stores.ts';

/** Saves Cursor's blobs through `save`. Each function returns the reference that another message would hold. */
export function blobWriter(save) {
  const bytes = (content) => {
    const id = createHash('sha256').update(content).digest();
    save(id.toString('hex'), Buffer.from(content));
    return { base64: id.toString('base64') };
  };
  const blob = (fields) => bytes(proto(fields));
  const message = (role, content, cursor) => bytes(JSON.stringify({ role, content, providerOptions: { cursor } }));
  return {
    bytes,
    blob,
    message,
    asked: (text) => message('user', `<user_query>\n${text}\n</user_query>`),
    said: (text) => message('assistant', [{ type: 'text', text }]),
    summary: (text) => message('user', `[Previous conversation summary]: ${text}`, { isSummary: true }),
    /** A step is a reply's text, or a Step's fields. */
    turn: (prompt, ...steps) =>
      blob({
        1: {
          1: blob(typeof prompt === 'string' ? { 1: prompt } : prompt),
          2: steps.map((step) => blob(typeof step === 'string' ? { 1: { 1: step } } : step)),
        },
      }),
  };
}

export function transcriptPath(home, name) {
  return join(home, '.cursor', 'projects', 'work-atlas', 'agent-transcripts', name);
}

export const transcriptLine = (role, ...content) => ({
  role,
  message: { content: content.map((part) => (typeof part === 'string' ? { type: 'text', text: part } : part)) },
});
