import { UserError } from '../../../shared/errors.ts';
import type { SessionEvent } from '../../../shared/events.ts';
import { formatCount, plural } from '../../../shared/format.ts';
import { LONGEST_REQUEST, type PlanOwner, type SplitRequest } from '../../../shared/requirements.ts';
import { splitRequest } from '../../analysis/requirements/split.ts';
import { readEvent, readEvents } from '../../index/query/events.ts';
import { getSession, type IndexedSession } from '../../index/query/sessions.ts';
import { addToPlan } from '../../user/task-plans.ts';
import type { Context } from '../context.ts';

export type PlanSource =
  | { readonly project: string; readonly text: string }
  /** `prompt` counts from 1. Without it, the first that asks for anything is taken. */
  | { readonly sessionId: string; readonly prompt?: number };

/** Splits a request, and adds what it asks for to its owner's plan. */
export function planRequest(
  context: Context,
  input: PlanSource & { readonly save: boolean },
): SplitRequest & { owner: PlanOwner } {
  const [owner, split] = 'text' in input ? ofProject(input) : ofSession(context, input);
  if (split.requirements.length === 0) throw new UserError('Nothing in this request was recognised as a task.');
  if (input.save) addToPlan(context.state, owner, split.requirements);
  return { ...split, owner };
}

function splitBounded(text: string): SplitRequest {
  if (text.length <= LONGEST_REQUEST) return splitRequest(text);
  throw new UserError(`The request is longer than ${formatCount(LONGEST_REQUEST)} characters. Split a part of it.`);
}

function ofProject({ project, text }: { project: string; text: string }): [PlanOwner, SplitRequest] {
  return [{ sessionId: null, project }, splitBounded(text)];
}

function ofSession(context: Context, input: { sessionId: string; prompt?: number }): [PlanOwner, SplitRequest] {
  const session = getSession(context.index, input.sessionId);
  const owner = { sessionId: session.id, project: session.project };
  let number = 0;
  for (const { text } of promptsOf(context, session)) {
    number++;
    if (input.prompt !== undefined && number !== input.prompt) continue;
    const split = splitBounded(text);
    if (input.prompt !== undefined || split.requirements.length > 0) return [owner, split];
  }
  if (input.prompt === undefined) return [owner, { requirements: [], passedOver: [] }];
  throw new UserError(`This session has ${plural(number, 'prompt')}.`);
}

function* promptsOf({ index }: Context, session: IndexedSession): Generator<SessionEvent> {
  for (const event of readEvents(index, session, { brief: true })) {
    if (event.kind === 'prompt' && !event.abandoned)
      yield (event.shortened && readEvent(index, session, event.seq)) || event;
  }
}
