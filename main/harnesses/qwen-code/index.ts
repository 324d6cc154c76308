import { isAbsolute, join } from 'node:path';
import { mcpServersIn, resumeById } from '../common/commands.ts';
import { adoptChat, discoverChats } from '../gemini-cli/discover.ts';
import type { Harness, Place } from '../harness.ts';
import { COMPACTION_FACTS } from './compaction-facts.ts';
import { adoptTranscript, discoverSessions } from './discover.ts';
import { USAGE_PART } from './layout.ts';

function roots({ home, env }: Place): string[] {
  const overrides = [env.QWEN_RUNTIME_DIR, env.QWEN_HOME].flatMap(
    (path) => path?.replace(/^~(?=$|[\\/])/, () => home) ?? [],
  );
  return [...new Set([...overrides.filter((path) => isAbsolute(path)), join(home, '.qwen')])];
}

export const qwenCode: Harness = {
  id: 'qwen-code',
  name: 'Qwen Code',
  aliases: ['qwen'],
  colour: '#bb98e8',

  roots,
  watched: (root) => ['projects', 'tmp', 'todos', USAGE_PART].map((name) => join(root, name)),
  discover: (root, scanner) => [...discoverSessions(root, scanner), ...discoverChats(root, scanner, 'qwen')],
  adopt: (path, head, scanner) => [...adoptTranscript(path, head, scanner), ...adoptChat(path, head, scanner, 'qwen')],
  folderHint: 'cwd',

  decoderVersion: 2,
  decoder: async () => (await import('./decoder.ts')).decoder,
  sampleWriter: async () => (await import('./sample.ts')).sampleWriter,

  resume: resumeById((id) => ['qwen', '--resume', id]),
  launch: (prompt) => (prompt.startsWith('-') ? ['qwen', `--prompt-interactive=${prompt}`] : ['qwen', '-i', prompt]),
  mcpSetup: mcpServersIn('~/.qwen/settings.json, or .qwen/settings.json in a project'),
  hooks: async () => (await import('./hooks.ts')).hooks,

  compaction: COMPACTION_FACTS,
  anchors: { shared: 'QWEN.md' },
  readsAnchorsAt: 'start',
};
