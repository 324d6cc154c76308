/** Builds a history out of the few fields that analysis reads. */
export const SESSION = { id: 'session', cwd: '/work/shop' };

export const prompt = (text, more = {}) => ({ kind: 'prompt', text, ...more });
export const reply = (text) => ({ kind: 'reply', text });
export const anchor = (label, text) => ({ kind: 'context', label, text, anchor: true });

export function call(tool, text = '') {
  return { kind: 'tool', text, tool: { name: tool.action, outcome: 'ok', ...tool } };
}

export function shell(command, output = '', exitCode = 0) {
  return call({ action: 'shell', command, ...(exitCode !== 0 && { outcome: 'failed', exitCode }) }, output);
}

export function edit(path, before, after) {
  return call({ action: 'edit', path, edits: [{ path, change: 'modify', replacements: [{ before, after }] }] });
}

export function compaction(text, more = {}) {
  const facts = { trigger: 'auto', tokensBefore: null, tokensAfter: null, summary: 'readable', kept: {}, ...more };
  return { kind: 'compaction', text, compaction: facts };
}

/** An event's key is `e` and its seq. */
export function history(...events) {
  return events.map((event, seq) => ({
    sessionId: SESSION.id,
    key: `e${seq}`,
    seq,
    at: null,
    copies: 1,
    records: [],
    ...event,
  }));
}

export const placeAt = (seq) => ({ sessionId: SESSION.id, seq, at: null });
