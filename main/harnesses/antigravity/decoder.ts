import { asObject, asObjects, asString, asStrings, type JsonObject, parseJson } from '../../../shared/json.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import { baseName } from '../../../shared/text.ts';
import type { SourceRecord } from '../../stores/source.ts';
import { pathOfUri } from '../common/file-uri.ts';
import type { Decoder, Output, SessionOutput } from '../decoder.ts';
import { Conversation } from './conversation.ts';
import { stepOfRow, timeOf } from './database-steps.ts';
import { FULL_MIRROR, HISTORY_FILE } from './discover.ts';
import { readGenerations } from './generations.ts';
import { mirrorSteps } from './mirror-steps.ts';
import type { Step } from './step.ts';

const ENCRYPTED = 'Antigravity encrypted this conversation and left no transcript of it, so it cannot be read';

interface State {
  readonly hints: Readonly<Record<string, string>>;
  /** By table, or by kind of file. */
  readonly records: Map<string, SourceRecord[]>;
}

function groupOf({ ref }: SourceRecord): string {
  if (ref.row !== undefined) return ref.row.slice(0, ref.row.indexOf('/'));
  if (ref.part === HISTORY_FILE) return 'history';
  if (ref.line !== undefined) return ref.part.endsWith(FULL_MIRROR) ? 'fullMirror' : 'shortMirror';
  return ref.part.endsWith('.pbtxt') ? 'annotation' : 'plans';
}

export const decoder: Decoder<State> = {
  resumable: false,
  start: (hints) => ({ hints, records: new Map() }),
  record({ records }: State, record: SourceRecord): void {
    const group = records.get(groupOf(record)) ?? [];
    group.push(record);
    records.set(groupOf(record), group);
  },
  settle({ hints, records }: State, out: Output): void {
    const all = (group: string): SourceRecord[] => records.get(group) ?? [];
    const first = (group: string): JsonObject => asObject(all(group)[0]?.value);
    const id = asString(first('trajectory_meta').cascade_id) || hints.id;
    const session = out.session(id ?? hints.key ?? '');
    session.describe({
      nativeId: id,
      ...factsOf(asObject(first('trajectory_metadata_blob').data), hints, first('history')),
    });
    for (const { ref } of all('history')) out.repetition(ref);
    if (hints.encrypted) emitPlans(all('plans'), hints.encrypted, session, out);
    else emitSteps(all, session, out);
    // A title that the person gave outranks the one that a checkpoint made.
    const annotated = /^\s*title\s*:\s*("(?:[^"\\]|\\.)*")/m.exec(asString(all('annotation')[0]?.value) ?? '')?.[1];
    session.describe({ title: asString(parseJson(annotated)) || hints.title });
  },
};

function factsOf(trajectory: JsonObject, hints: State['hints'], historyLine: JsonObject): SessionFacts {
  const [workspace] = asObjects(trajectory.workspaces);
  const parent = asString(trajectory.parentId) ?? hints.parent;
  return {
    cwd:
      pathOfUri(workspace?.uri ?? asStrings(trajectory.workspaceUris)[0]) ??
      hints.cwd ??
      asString(historyLine.workspace),
    branch: asString(workspace?.branch),
    openedAt: timeOf(trajectory.createdAt) ?? undefined,
    parent: parent ? { key: parent, relation: 'subagent' } : undefined,
    resumeHandle: parent && (asString(trajectory.rootId) ?? parent),
  };
}

/** The database is the record, and the mirrors are its copies. Without it, the mirror that cuts nothing leads. */
function emitSteps(all: (group: string) => SourceRecord[], session: SessionOutput, out: Output): void {
  const [full, short] = [mirrorSteps(all('fullMirror'), out), mirrorSteps(all('shortMirror'), out)];
  const mirrored = filledFrom(full, short);
  const stored = databaseSteps(all('steps'), mirrored, out);
  const steps = stored.length > 0 ? stored : mirrored;
  const generations = readGenerations(all('gen_metadata'), out);
  if (generations.rules) {
    const { text, ref } = generations.rules;
    session.add('rules', { kind: 'context', label: 'Rules', anchor: true, text, at: null }, ref);
  }
  const conversation = new Conversation(session, generations.byStep, out);
  for (const step of steps) conversation.take(step);
  const used = new Set(steps.map(({ ref }) => ref));
  for (const { index, ref, abandoned } of [...full, ...short]) {
    if (used.has(ref)) continue;
    if (abandoned) out.repetition(ref);
    else conversation.copy(index, ref);
  }
  for (const { step, ref } of generations.messages) conversation.copy(step, ref);
  // A conversation that was opened and left has its database already.
  if (steps.length === 0 && all('trajectory_meta').length > 0) out.expectNoEvents();
}

/** One mirror can begin later than the other, or be a step behind it. */
function filledFrom(preferred: readonly Step[], other: readonly Step[]): readonly Step[] {
  if (preferred.length === 0) return other;
  const known = new Set(preferred.map(({ index }) => index));
  const steps = [...preferred];
  for (const step of other.filter(({ index, abandoned }) => !abandoned && !known.has(index))) {
    steps.splice(steps.findLastIndex(({ index }) => index < step.index) + 1, 0, step);
  }
  return steps;
}

/** Where a row is damaged, of an unknown type or has a result without text, the mirror's line speaks for it. */
function databaseSteps(rows: readonly SourceRecord[], mirrored: readonly Step[], out: Output): Step[] {
  const lines = new Map(mirrored.flatMap((step) => (step.abandoned ? [] : [[step.index, step]])));
  return rows.map(({ value, ref }) => {
    const { undecodable } = asObject(asObject(value).step_payload);
    if (typeof undecodable === 'string') out.problem(undecodable, ref);
    const step = stepOfRow(asObject(value), ref);
    const { body } = step;
    const line = lines.get(step.index);
    if (line && body.kind === 'unknown' && line.body.kind !== 'unknown')
      return { ...step, body: line.body, ref: line.ref };
    const isSilent = body.kind === 'result' && body.text === '' && line?.body.kind === 'result';
    return isSilent ? { ...step, body: { ...body, text: line.body.text, isBare: false } } : step;
  });
}

function emitPlans(plans: readonly SourceRecord[], part: string, session: SessionOutput, out: Output): void {
  const [first] = plans;
  if (!first) out.problem(ENCRYPTED, { part, bytes: 0 });
  else {
    const text = `${ENCRYPTED}. These are the plans and task lists that the agent wrote.`;
    session.add('encrypted', { kind: 'notice', label: 'Unreadable', text, at: null }, first.ref);
    session.describe({ title: `Encrypted conversation (${plans.map(({ ref }) => baseName(ref.part)).join(', ')})` });
  }
  for (const { value, ref } of plans)
    session.add(ref.part, { kind: 'reply', text: asString(value) ?? '', at: null }, ref);
}
