import { asObject, asString, asTime } from '../../../shared/json.ts';
import type { Decoder, Output } from '../decoder.ts';
import { takeEvent } from './handlers.ts';
import { type Gathered, gather } from './records.ts';
import { addUndoneTurns, matchTurnRows, tieTurnRows } from './rewinds.ts';
import { Threads } from './threads.ts';
import { todosIn } from './todo-statements.ts';
import { Ledger } from './usage.ts';

/** A rewind rewrites the log, and the databases add to it at any point, so a session is always decoded whole. */
export const decoder: Decoder<Gathered> = {
  resumable: false,
  start: ({ sessionId = '' }) => ({
    nameOnDisk: sessionId,
    events: [],
    turns: [],
    usage: [],
    todos: [],
    checkpoints: new Map(),
    workspace: {},
  }),
  record: gather,
  settle: decodeSession,
};

function decodeSession(gathered: Gathered, out: Output): void {
  const { events, turns, workspace } = gathered;
  const start = events.find(({ type }) => type === 'session.start');
  const sessionId = asString(start?.data.sessionId) ?? asString(workspace.id) ?? gathered.nameOnDisk;
  const threads = new Threads(out, sessionId, events);
  const turnRows = matchTurnRows(events, turns, threads);
  const ledger = new Ledger(threads, events, gathered.usage);
  threads.main.session.describe({ branch: asString(workspace.branch) });
  for (const event of events) {
    const thread = threads.of(event);
    const scene = { ...event, thread, threads, gathered, out, copied: !thread.agentId && threads.isCopied(event) };
    ledger.take(scene, event);
    addUndoneTurns(threads, turnRows.undone.get(event) ?? []);
    takeEvent(scene);
  }
  ledger.finish();
  tieTurnRows(threads, turns, turnRows, out);
  takeFinalTodos(gathered, threads);

  const cwd = asString(asObject(start?.data.context).cwd) ?? asString(workspace.cwd);
  for (const { session } of threads.all)
    session.describe({ cwd, harnessVersion: asString(start?.data.copilotVersion) });
  threads.main.session.describe({
    nativeId: sessionId,
    title: asString(workspace.name) || asString(workspace.summary) || undefined,
    openedAt: asTime(start?.data.startTime) ?? start?.at ?? undefined,
  });
  // Opening the program and leaving it again writes a log too.
  if (start && events.every(({ type }) => type.startsWith('session.'))) out.expectNoEvents();
}

/** The session's database has the list as the last statement left it, even one that could not be followed. */
function takeFinalTodos({ todos }: Gathered, { lastTodoCall }: Threads): void {
  if (!lastTodoCall || todos.length === 0) return;
  const { thread, key } = lastTodoCall;
  const event = thread.session.get(key);
  if (event?.kind !== 'tool') return;
  thread.session.revise(key, {
    ...event,
    tool: { ...event.tool, todos: event.tool.todos ?? todosIn(todos.map(({ row }) => row)) },
  });
  for (const { ref } of todos) thread.session.copy(key, ref);
}
