import { join } from 'node:path';
import { put } from './scratch.ts';

/** The lines of a bare Claude Code transcript, for tests of the index that need to control every byte. */
export function turns(sessionId, count, { from = 0, cwd = '/work/atlas', padding = 0, names = sessionId } = {}) {
  return Array.from({ length: count }, (_, at) => from + at).flatMap((turn) => {
    const common = {
      sessionId,
      cwd,
      version: '2.1.50',
      isSidechain: false,
      timestamp: new Date(Date.UTC(2026, 2, 9, 10, turn)).toISOString(),
    };
    const usage = { input_tokens: 10, output_tokens: 5, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
    const content = [{ type: 'text', text: `answer ${turn}${' word'.repeat(padding / 5)}` }];
    return [
      {
        ...common,
        type: 'user',
        uuid: `${names}-u${turn}`,
        parentUuid: turn > 0 ? `${names}-a${turn - 1}` : null,
        message: { role: 'user', content: `question ${turn}` },
      },
      {
        ...common,
        type: 'assistant',
        uuid: `${names}-a${turn}`,
        parentUuid: `${names}-u${turn}`,
        message: { id: `${names}-m${turn}`, role: 'assistant', model: 'claude-sonnet-4-5', content, usage },
      },
    ];
  });
}

export function transcriptPath(home, sessionId) {
  return join(home, '.claude/projects/-work-atlas', `${sessionId}.jsonl`);
}

export function putTranscript(home, sessionId, lines = turns(sessionId, 1)) {
  return put(transcriptPath(home, sessionId), lines);
}

export function asText(lines) {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}
