export const DATABASE = 'openclaw-agent.sqlite';

const TRANSCRIPT = /^(.+?)\.jsonl(?:\.(?:reset\.|deleted\.|imported-)[\w.:-]+)?$/;
const NO_TRANSCRIPT = /\.(?:trajectory|acp-stream|checkpoint\.[\w-]+)$/;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi;

/** The session id in a transcript's path, from any system. Undefined for the other files that lie beside them. */
export function transcriptIdIn(path: string): string | undefined {
  const stem = TRANSCRIPT.exec(path.replace(/^.*[\\/]/, ''))?.[1];
  if (!stem || NO_TRANSCRIPT.test(stem)) return undefined;
  return stem.match(UUID)?.at(-1) ?? stem.replace(/-topic-.*/, '');
}
