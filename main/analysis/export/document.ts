import { sizeCaveat } from '../../../shared/audit-wording.ts';
import { unreachable } from '../../../shared/errors.ts';
import type { Compaction, EventBody, FileEdit, SessionEvent, ToolCall } from '../../../shared/events.ts';
import { formatCompact, formatCost, formatDuration, plural } from '../../../shared/format.ts';
import type { Session } from '../../../shared/sessions.ts';
import { relativeTo } from '../../../shared/text.ts';
import { totalTokens } from '../../../shared/usage.ts';

/** `data` is base64. Without it, `missing` says why, unless the format holds no images. */
export interface ExportedImage {
  readonly mediaType: string;
  readonly data?: string;
  readonly missing?: string;
}

export type ExportedEvent = EventBody &
  Pick<SessionEvent, 'seq' | 'copies' | 'inherited'> & { readonly images?: readonly ExportedImage[] };

export interface ExportHead {
  readonly session: Session;
  readonly harnessName: string;
  /** Null when redaction is off. */
  readonly redactedSecrets: number | null;
  readonly anonymised: boolean;
}

/** A format writes its head, then each event, then its end, and never needs them all at once. */
export interface ExportWriter {
  readonly holdsImages: boolean;
  head(head: ExportHead): string;
  event(event: ExportedEvent, session: Session): string;
  readonly end: string;
}

/** Without what only makes sense in the index. What a compaction kept is in the export already, as events. */
export function exportable({
  key: _key,
  records: _records,
  ordinal: _ordinal,
  images: _images,
  ...event
}: SessionEvent): ExportedEvent {
  return event.kind === 'compaction' ? { ...event, compaction: { ...event.compaction, kept: {} } } : event;
}

function present(facts: readonly (string | false | null | undefined)[]): string[] {
  return facts.flatMap((fact) => fact || []);
}

/** In UTC, since an export travels. */
function timeOf(time: number | string): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

export function sessionFacts({ session, harnessName }: ExportHead): string[] {
  const { usage, cost } = session;
  return present([
    harnessName,
    session.startedAt && timeOf(session.startedAt),
    session.cwd,
    session.branch,
    session.models.join(', '),
    plural(session.events, 'event'),
    usage ? `${formatCompact(totalTokens(usage))} tokens` : 'no tokens recorded',
    usage && cost.usd !== null && `${formatCost(cost)} at API prices`,
  ]);
}

export function exportNote({ session, redactedSecrets, anonymised }: ExportHead): string {
  return present([
    session.sourceGone ? 'Exported by Carryover from its archive.' : 'Exported by Carryover.',
    session.copyEndsEarly &&
      `The copy ends early: it was made at ${timeOf(session.copyEndsEarly.copiedAt)}, and lacks the session's last events.`,
    redactedSecrets === null ? 'Secrets were not redacted.' : `${plural(redactedSecrets, 'secret')} redacted.`,
    anonymised && 'The home path and user name are hidden.',
  ]).join(' ');
}

export function eventTitle(event: ExportedEvent, { relation }: Session): string {
  switch (event.kind) {
    case 'prompt':
      return relation === 'subagent' ? 'Task' : 'User';
    case 'reply':
      return 'Agent';
    case 'reasoning':
      return 'Reasoning';
    case 'tool':
      return event.tool.name;
    case 'compaction':
      return 'Compacted';
    case 'context':
      return `Context: ${event.label}`;
    case 'notice':
      return event.label;
    default:
      return unreachable(event);
  }
}

function compactionFacts({ trigger, tokensBefore, tokensAfter, summary }: Compaction): string[] {
  const sizes = `${formatCompact(tokensBefore)} → ${formatCompact(tokensAfter)} tokens`;
  return present([
    trigger && (trigger === 'auto' ? 'automatic' : trigger),
    (tokensBefore ?? tokensAfter) !== null && sizes,
    summary !== 'readable' && 'no readable summary',
    sizeCaveat({ tokensAfter }),
  ]);
}

export function eventFacts(event: ExportedEvent): string[] {
  const duration = event.kind === 'tool' ? event.tool.durationMs : undefined;
  return present([
    event.at !== null && (event.kind === 'prompt' || event.kind === 'compaction') && timeOf(event.at),
    ...(event.kind === 'compaction' ? compactionFacts(event.compaction) : []),
    duration !== undefined && duration >= 1000 && formatDuration(duration),
    event.inherited && 'inherited',
    event.abandoned && 'abandoned by a rewind',
  ]);
}

export function eventFailure(event: ExportedEvent): string | undefined {
  if (event.kind !== 'tool') return event.kind === 'notice' && event.isError ? 'error' : undefined;
  const { outcome, exitCode } = event.tool;
  if (outcome === 'failed') return exitCode === undefined ? 'failed' : `exit ${exitCode}`;
  return outcome === 'none' ? 'no result' : undefined;
}

export function callSubject({ command, subject, path }: ToolCall, cwd: string | null): string {
  return command ?? present([path && relativeTo(cwd, path), subject]).join(' ');
}

export function editCaption({ path, change, movedTo }: FileEdit, cwd: string | null): string {
  const fate = change === 'delete' ? ', deleted' : movedTo ? `, moved to ${relativeTo(cwd, movedTo)}` : '';
  return relativeTo(cwd, path) + fate;
}

export function todoLines({ todos = [] }: ToolCall): string {
  const marks = { pending: '[ ]', in_progress: '[~]', completed: '[x]', cancelled: '[-]' };
  return todos.map(({ status, text }) => `${marks[status]} ${text}`).join('\n');
}
