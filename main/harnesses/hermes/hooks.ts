import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asArray, asObject, asString, isObject } from '../../../shared/json.ts';
import { readCall, TIMEOUT_SECONDS } from '../common/hook-protocol.ts';
import type { Place } from '../harness.ts';
import { type CommandFor, type HookDialect, type HookTexts, OUR_COMMAND } from '../hooks.ts';

// The only hook whose output is used. Its session end fires after every turn, and none comes before a compaction.
const LIST = ['hooks', 'pre_llm_call'] as const;

function configPath({ home, env }: Place): string {
  const onWindows = join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'hermes');
  return join(env.HERMES_HOME || (existsSync(onWindows) ? onWindows : join(home, '.hermes')), 'config.yaml');
}

async function edit(text: string, commandFor: CommandFor): Promise<HookTexts> {
  const { isMap, isScalar, parseDocument } = await import('yaml');
  const document = parseDocument(text);
  if (document.errors[0]) throw document.errors[0];
  const { hooks: all } = asObject(document.toJS());
  const entries = asObject(all)[LIST[1]] ?? [];
  if (!isObject(all ?? {}) || !Array.isArray(entries)) throw new Error('"hooks" does not hold lists');
  const print = (): string => document.toString({ lineWidth: 0, indentSeq: !/^- /m.test(text) });

  // Hermes splits the line into words and uses no shell, so only `env` can set a variable.
  const { posix, env } = commandFor('session-start');
  const command = Object.keys(env).length > 0 ? `env ${posix}` : posix;
  const commands = asArray(entries).map((entry) => asString(asObject(entry).command) ?? '');
  const ours = [...commands.keys()].filter((at) => OUR_COMMAND.test(commands[at] ?? ''));
  const isEmptied = ours.length === entries.length;
  for (const at of ours.toReversed()) document.deleteIn([...LIST, at]);
  const hasOtherEvents = Object.keys(asObject(all)).some((event) => event !== LIST[1]);
  if (isEmptied && all !== undefined) {
    const removed = hasOtherEvents ? LIST : [LIST[0]];
    const parent = document.getIn(removed.slice(0, -1));
    const keys = isMap(parent) ? parent.items.map(({ key }) => key).filter(isScalar) : [];
    const at = keys.findIndex(({ value }) => value === removed.at(-1));
    const [comment, next] = [keys[at]?.commentBefore, keys[at + 1]];
    // The library drops the comment above a key together with the key.
    if (comment && next) next.commentBefore = [comment, next.commentBefore ?? []].flat().join('\n');
    else if (comment) document.comment = [comment, document.comment ?? []].flat().join('\n');
    document.deleteIn(removed);
  }
  const uninstall = ours.length > 0 ? print() : text;

  const entry = { command, timeout: TIMEOUT_SECONDS };
  if (isEmptied) document.setIn(LIST, document.createNode([entry]));
  else document.addIn(LIST, document.createNode(entry));
  return { install: ours.length === 1 && commands.includes(command) ? text : print(), uninstall };
}

export const hooks: HookDialect = {
  abilities: 'Briefs new sessions. It has no hook from which to save a handoff.',
  setup: { kind: 'text', path: configPath, edit, note: 'Hermes asks you to approve the hook when it first runs.' },
  read: (_event, input) =>
    asObject(input.extra).is_first_turn === true ? { ...readCall(input), start: 'fresh' } : undefined,

  briefLimit: 7000,
  brief: (context) => ({ context }),
  freshStart: '/new',
};
