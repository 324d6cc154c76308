import type { AttemptChange, FailedAttempt } from '../../../shared/audit.ts';
import { code, codeSpans, line } from '../markdown.ts';

const LATER_WORK = ['edits', 'commands'] as const;
export type LaterWork = (typeof LATER_WORK)[number];

/** As much of an attempt as a baton states, and so as much as the next session can read back. */
export interface ToldAttempt extends Pick<FailedAttempt, 'outcome' | 'command' | 'error'> {
  readonly changes: readonly Omit<AttemptChange, 'place'>[];
  readonly followedBy?: LaterWork;
}

const CHANGES_TOLD = 4;
const VERBS = { unresolved: 'fails', reverted: 'failed' } as const;

function changeText({ path, removed, added }: ToldAttempt['changes'][number]): string {
  const sides = [removed && `took out ${code(removed)}`, added && `put in ${code(added)}`].filter(Boolean);
  return `  - in ${code(path)}: ${sides.join(', ') || 'an edit'}`;
}

export function toldCommand(command: string): string {
  return line(command, 200);
}

export function uncheckedText(work: LaterWork): string {
  return `not checked again after later ${work}`;
}

export function attemptText({ outcome, command, error, changes, followedBy }: ToldAttempt): string {
  const all = [...new Set(changes.map(changeText))];
  const more = all.length > CHANGES_TOLD ? [`  - and ${all.length - CHANGES_TOLD} more`] : [];
  const verdict = `${code(toldCommand(command))} ${VERBS[outcome]}${error ? ` with ${code(error)}` : ''}`;
  const doubt = followedBy ? [`  - ${uncheckedText(followedBy)}`] : [];
  return [`- ${outcome}: ${verdict}`, ...all.slice(-CHANGES_TOLD), ...more, ...doubt].join('\n');
}

/** The reverse of `attemptText`, over trimmed lines. */
export function readAttempts(lines: readonly string[]): ToldAttempt[] {
  const attempts: (ToldAttempt & { changes: ToldAttempt['changes'][number][] })[] = [];
  for (const text of lines) {
    const [first, second = null, third = null] = codeSpans(text);
    const outcome = (['unresolved', 'reverted'] as const).find((word) => text.startsWith(`- ${word}: `));
    const followedBy = LATER_WORK.find((work) => text === `- ${uncheckedText(work)}`);
    if (followedBy) Object.assign(attempts.at(-1) ?? {}, { followedBy });
    if (first === undefined) continue;
    if (outcome) attempts.push({ outcome, command: first, error: second, changes: [] });
    else if (text.startsWith('- in ')) {
      const hasRemoved = text.startsWith(`- in ${code(first)}: took out `);
      attempts
        .at(-1)
        ?.changes.push({ path: first, removed: hasRemoved ? second : null, added: hasRemoved ? third : second });
    }
  }
  return attempts;
}
