import type { EventBody } from './events.ts';

// Sessions hold batons for ever, so every mark that was once written must stay readable.
const MARK = /Carryover baton v\d+ from session ([0-9a-f]{16})\b/;
/** What a tool that reads a file, or a person who quotes, puts before each line. */
export const LINE_PREFIX = /^\s*(?:L?\d+(?:[#:]?\w{1,4})? ?[\t→|:]|\d+ |> ?)/;

export function openingMark(sessionId: string): string {
  return `Carryover baton v1 from session ${sessionId}`;
}

export function closingMark(sessionId: string): string {
  return `End of baton ${sessionId}.`;
}

/** The title in the heading of a baton. The smallest have none. In JSON, its line ends at an escape. */
export function batonTitleIn(text: string): string | undefined {
  return /# Baton: (.+?)(?:\\n\\n|$)/m.exec(text.slice(0, Math.max(0, text.search(MARK))))?.[1];
}

/** How the first prompt of a session that we start begins. */
export const LAUNCH_LEAD = 'Read .carryover/';
const LAUNCH = new RegExp(`^Read \\S+ and carry on from it\\. It is ${MARK.source}`);

/** The mark links the new session to the giver even where its store keeps no tool output. */
export function launchPrompt(batonPath: string, sessionId: string): string {
  return `Read ${batonPath} and carry on from it. It is ${openingMark(sessionId)}.`;
}

export function launchOriginOf(prompt: string): string | undefined {
  return LAUNCH.exec(prompt)?.[1];
}

/** The session whose baton this event hands to the agent, pasted, attached, named or read from a file. */
export function batonOriginOf(event: EventBody): string | undefined {
  if (event.kind !== 'prompt' && event.kind !== 'context' && event.kind !== 'tool') return undefined;
  const mark = event.text.includes('Carryover baton v') ? MARK.exec(event.text) : null;
  if (!mark || event.kind !== 'tool') return mark?.[1];
  // A search that hits the mark, or a web page that shows one, hands nothing over.
  const { action, name, path, command } = event.tool;
  const lineStart = event.text.slice(event.text.lastIndexOf('\n', mark.index) + 1, mark.index);
  const beginsLine = lineStart.replace(LINE_PREFIX, '').trim() === '';
  const isRead =
    action === 'read' || action === 'shell'
      ? beginsLine || /BATON\.md/.test(path ?? command ?? '')
      : /baton|carryover/i.test(name);
  return isRead ? mark[1] : undefined;
}

/** Heads the brief on itself that a hook gives a session after a compaction. It is no baton, since nothing changes hands. */
export const CHECKPOINT_HEADING = "# Carryover's checkpoint of this session";

export function isOwnBrief({ kind, text }: EventBody): boolean {
  return kind === 'context' && text.includes(CHECKPOINT_HEADING);
}
