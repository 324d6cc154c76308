import type { Activity } from '../../../shared/checkpoints.ts';
import type { EventBody } from '../../../shared/events.ts';
import { relativeTo } from '../../../shared/text.ts';

/** Opens what a stop hook says to the model. Some harnesses store that as if the user had typed it. */
export const HANDOFF_REQUEST = 'Carryover: time for a handoff.';

export function isHandoffRequest({ kind, text }: EventBody): boolean {
  return kind === 'prompt' && text.slice(0, 200).includes(HANDOFF_REQUEST);
}

export function isWork({ kind }: EventBody): boolean {
  return kind === 'reply' || kind === 'tool';
}

export function activityOf(events: readonly EventBody[]): Activity {
  const isTyped = (event: EventBody): boolean => event.kind === 'prompt' && !isHandoffRequest(event);
  return {
    promptedAt: events.findLast(isTyped)?.at ?? null,
    activeAt: events.findLast((event) => isTyped(event) || isWork(event))?.at ?? null,
  };
}

/** Without our request for a handoff and the answer to it, which would pass for the goal and the latest report. */
export function withoutHandoffTalk<Event extends EventBody>(events: readonly Event[]): Event[] {
  let isAnswering = false;
  return events.filter((event) => {
    const isRequest =
      event.kind !== 'tool' && event.kind !== 'reply' && event.text.slice(0, 200).includes(HANDOFF_REQUEST);
    const isOtherWork = event.kind === 'tool' && (event.tool.action === 'edit' || event.tool.action === 'shell');
    if (isRequest || isOtherWork || event.kind === 'prompt' || event.kind === 'compaction') isAnswering = isRequest;
    return !isAnswering;
  });
}

/** As seen from `cwd`. */
export function pathsEditedBy(event: EventBody, cwd: string | null): string[] {
  const edits = event.kind === 'tool' ? (event.tool.edits ?? []) : [];
  return edits.map(({ path }) => relativeTo(cwd, path));
}
