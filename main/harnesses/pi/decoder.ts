import { asObject, asObjects, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import { type SessionOutput, within } from '../decoder.ts';
import { type Dialect, type Entry, newThread, type Thread } from './entry.ts';
import { sessionIdIn } from './layout.ts';
import { rangeOfRead } from './read-range.ts';
import { callOf, PI_ACTIONS, resultOf } from './tools.ts';
import { takeRecord, treeDecoder } from './tree-decoder.ts';
import { withoutExpansions } from './user-text.ts';

const ACTIONS = { ...PI_ACTIONS, subagent: 'delegate' } as const;

export function openFork(thread: Thread, header: JsonObject, session: SessionOutput): void {
  const named = asString(header.parentSession) ?? asString(header.branchedFrom);
  if (!named) return;
  // Keys alone would not do: an upgrade from version 1 gives parent and fork different ids for the same entry.
  thread.forkedAt = asTime(header.timestamp) ?? undefined;
  thread.forkedFrom = sessionIdIn(named) ?? named;
  session.describe({ parent: { key: thread.forkedFrom, relation: 'fork' } });
}

const PI: Dialect = {
  open: openFork,
  userText: (text, _message, { isSubagent, prompts }) =>
    withoutExpansions(isSubagent && prompts === 0 ? text.replace(/^Task: /, '') : text),
  call: (name, input) => callOf(ACTIONS, name, input),
  result(entry, message, call) {
    const children = call.action === 'delegate' ? takeSubagents(entry, message) : [];
    const result = resultOf(call, message);
    return { ...result, fileLines: rangeOfRead(call, result), childKey: children[0] };
  },
};

/** The example extension's subagents have no file: all their messages lie in the call's result. */
function takeSubagents(entry: Entry, message: JsonObject): string[] {
  const { out, thread } = entry;
  const spawner = (entry.copied && thread.forkedFrom) || thread.key;
  return asObjects(asObject(message.details).results).flatMap((run, position) => {
    const messages = asObjects(run.messages);
    if (messages.length === 0) return [];
    // Without the parent's id, so that a fork's copy of the result is the same session.
    const key = `${asString(message.toolCallId)}/${entry.at}/${position}`;
    const child: Thread = { ...newThread(key), hasHeader: true, isSubagent: true };
    out.session(key).describe({
      cwd: asString(run.cwd) ?? thread.cwd,
      parent: { key: spawner, relation: 'subagent' },
      resumeHandle: spawner,
    });
    for (const [index, own] of messages.entries()) {
      const pointer = `${entry.ref.pointer ? '' : '/message'}/details/results/${position}/messages/${index}`;
      takeRecord(PI, child, { type: 'message', message: own }, within(entry.ref, pointer, own), out);
    }
    return [key];
  });
}

export const decoder = treeDecoder(PI);
