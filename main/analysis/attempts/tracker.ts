import type { EditedFile, FailedAttempt, Place, WorkDone, WorkingCommand } from '../../../shared/audit.ts';
import type { HistoryEvent, ToolCall } from '../../../shared/events.ts';
import { oneLine } from '../../../shared/text.ts';
import { itemId, placeOf } from '../identity.ts';
import { betweenSteps } from '../pace.ts';
import { type Change, changesOf, couldBreak, summarise, undoes } from './changes.ts';
import { checksIn, discardedPaths, endsInSearch, isInquiry, isWithin, simpleCommands } from './commands.ts';
import { showsFailure, tellingLine, wasCutShort } from './output.ts';

interface Failure {
  readonly checks: readonly string[];
  readonly command: string;
  readonly error: string | null;
  readonly place: Place;
}

/** A change that a command failed after, for as long as that command has not passed. */
interface Suspect {
  readonly change: Change;
  failure: Failure;
}

/** The shell's statuses for a program that could not be started, which no edit is to blame for. */
const NOT_RUN = [126, 127];

/** Follows the tool calls of a history, and knows at each point what has been tried and how it went. */
export class WorkTracker {
  /** Changes that no command has failed after. A passing linter does not clear them of a failing test. */
  private untested: { readonly change: Change; readonly passed: Set<string> }[] = [];
  private suspects: Suspect[] = [];
  private reverted: Reversal[] = [];
  private readonly files = new Map<string, EditedFile>();
  private readonly commands = new Map<string, WorkingCommand>();
  /** Of the latest check that gave a verdict. */
  private lastFailure: Failure | undefined;
  private sawOutcome = false;
  private sawCommand = false;
  private readonly cwd: string | null;

  constructor(cwd: string | null) {
    this.cwd = cwd;
  }

  observe(event: HistoryEvent): void {
    if (event.kind !== 'tool' || event.abandoned) return;
    betweenSteps();
    const { tool } = event;
    const place = placeOf(event);
    const changes = tool.outcome === 'failed' ? [] : changesOf(tool, place, this.cwd);
    for (const change of changes) this.observeChange(change);
    if (tool.action !== 'shell' || changes.length > 0) return;
    this.sawCommand = true;
    if (tool.outcome !== 'none') this.observeCommand(tool, event.text, place);
  }

  work(): WorkDone {
    const unresolved = groupByFailure(this.suspects).map((group) => attemptOf(group));
    return {
      attempts: [...this.reverted.map((reversal) => attemptOf(reversal, reversal.at)), ...unresolved],
      files: [...this.files.values()],
      commands: [...this.commands.values()],
      outcomesKnown: this.sawOutcome || !this.sawCommand || this.files.size === 0,
    };
  }

  /** The latest check, if it failed and is part of no attempt. */
  unblamedFailure(): FailedAttempt | undefined {
    const failure = this.lastFailure;
    if (!failure || this.suspects.some((suspect) => suspect.failure === failure)) return undefined;
    const { command, error, place } = failure;
    const text = `${checksText(failure)} fails`;
    return { id: itemId('attempt', text), outcome: 'unresolved', text, changes: [], command, error, place };
  }

  private observeChange(change: Change): void {
    const { path, deleted, place } = change;
    if (change.content !== null) this.reverted = this.reverted.filter((reversal) => !outlives(reversal, change));
    this.discard((earlier) => isWithin(earlier.path, path) && undoes(change, earlier), place, deleted);
    this.untested = [...this.untested.filter(({ passed }) => passed.size === 0), { change, passed: new Set() }];
    this.files.set(path, { path, edits: (this.files.get(path)?.edits ?? 0) + 1, deleted, place });
  }

  private observeCommand({ command = '', outcome, exitCode }: ToolCall, output: string, place: Place): void {
    this.sawOutcome = true;
    const checks = checksIn(command);
    const discarded = outcome === 'ok' || checks.length > 0 ? discardedPaths(command) : [];
    const deletes = discarded.length > 0 && simpleCommands(command).some(([program]) => program === 'rm');
    this.discard(({ path }) => discarded.some((target) => isWithin(path, target)), place, deletes);
    if (outcome === 'ok' && /\bgit commit\b/.test(command)) this.untested = [];
    if (checks.length === 0 || NOT_RUN.includes(exitCode ?? 0) || wasCutShort(output)) return;
    if (showsFailure(output) || (outcome === 'failed' && !endsInSearch(command))) {
      this.observeFailure({ checks, command, error: tellingLine(output), place }, output);
    } else if (outcome === 'ok' && (!checks.every(isInquiry) || this.isFailing(checks)))
      this.observePass(checks, command, place);
  }

  private isFailing(checks: readonly string[]): boolean {
    const failures = [this.lastFailure, ...this.suspects.map(({ failure }) => failure)];
    return failures.some((failure) => failure?.checks.join('\n') === checks.join('\n'));
  }

  private observeFailure(failure: Failure, output: string): void {
    const key = failure.checks.join('\n');
    const known = this.commands.get(key);
    this.lastFailure = failure;
    if (known) this.commands.set(key, { ...known, failsNow: true });
    for (const suspect of this.suspects) if (covers(failure.checks, suspect.failure.checks)) suspect.failure = failure;
    const blamed = this.untested.filter(({ change, passed }) => !passed.has(key) && couldBreak(change, output));
    this.suspects.push(...blamed.map(({ change }) => ({ change, failure })));
    this.untested = [];
  }

  private observePass(checks: readonly string[], command: string, place: Place): void {
    const key = checks.join('\n');
    this.lastFailure = undefined;
    this.suspects = this.suspects.filter(({ failure }) => !covers(checks, failure.checks));
    for (const { passed } of this.untested) passed.add(key);
    if (command.includes('\n') || command.length > 200) return;
    this.commands.set(key, { command, passes: (this.commands.get(key)?.passes ?? 0) + 1, failsNow: false, place });
  }

  private discard(isUndone: (change: Change) => boolean, at: Place, byDeletion: boolean): void {
    const undone = this.suspects.filter(({ change }) => isUndone(change));
    if (undone.some(({ failure }) => failure === this.lastFailure)) this.lastFailure = undefined;
    this.reverted.push(...groupByFailure(undone).map((group) => ({ ...group, at, byDeletion })));
    this.suspects = this.suspects.filter((suspect) => !undone.includes(suspect));
    this.untested = this.untested.filter(({ change }) => !isUndone(change));
  }
}

/** Whether a run takes in what an earlier one ran: `npm test` takes in `npm test cart`. */
function covers(checks: readonly string[], earlier: readonly string[]): boolean {
  const withoutFlags = (check: string): string => `${check.replace(/ -\S*/g, '')} `;
  const last = withoutFlags(earlier.at(-1) ?? '');
  return checks.some((check) => last.startsWith(withoutFlags(check)));
}

interface Group {
  readonly failure: Failure;
  readonly changes: readonly Change[];
}

interface Reversal extends Group {
  readonly at: Place;
  readonly byDeletion: boolean;
}

/** A file that was deleted only to be written anew, with most of the same changes, took none of them back. */
function outlives({ changes, byDeletion }: Reversal, written: Change): boolean {
  if (!byDeletion) return false;
  const kept = changes.filter((change) => isWithin(change.path, written.path) && !undoes(written, change));
  return kept.length >= changes.length / 2;
}

function groupByFailure(suspects: readonly Suspect[]): Group[] {
  return [...new Set(suspects.map(({ failure }) => failure))].map((failure) => ({
    failure,
    changes: suspects.filter((suspect) => suspect.failure === failure).map(({ change }) => change),
  }));
}

function checksText({ checks }: Failure): string {
  return `\`${oneLine(checks.join(' && '), 100)}\``;
}

function attemptOf({ failure, changes: all }: Group, revertedAt?: Place): FailedAttempt {
  const { command, error, place } = failure;
  const changes = all.map(summarise);
  const { added, path } = changes.at(-1) ?? { added: null, path: '' };
  const others = changes.length > 1 ? ` (one of ${changes.length} edits)` : '';
  const text = `${added ? `\`${added}\`` : 'An edit'} in ${path}${others} fails ${checksText(failure)}`;
  const ending = revertedAt ? ({ outcome: 'reverted', revertedAt } as const) : ({ outcome: 'unresolved' } as const);
  return { id: itemId('attempt', text), ...ending, text, changes, command, error, place };
}
