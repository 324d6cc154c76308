import type { AttemptChange, FailedAttempt } from '../../../shared/audit.ts';
import { code, codeSpans, line } from '../markdown.ts';

/** As much of an attempt as a baton states, and so as much as the next session can read back. */
export interface ToldAttempt extends Pick<FailedAttempt, 'outcome' | 'command' | 'error'> {
  readonly changes: readonly Omit<AttemptChange, 'place'>[];
}

const CHANGES_TOLD = 4;
const VERBS = { unresolved: 'fails', reverted: 'failed' } as const;

function changeText({ path, removed, added }: ToldAttempt['changes'][number]): string {
  const sides = [removed && `took out ${code(removed)}`, added && `put in ${code(added)}`].filter(Boolean);
  return `  - in ${code(path)}: ${sides.join(', ') || 'an edit'}`;
}

export function attemptText({ outcome, command, error, changes }: ToldAttempt): string {
  const all = [...new Set(changes.map(changeText))];
  const more = all.length > CHANGES_TOLD ? [`  - and ${all.length - CHANGES_TOLD} more`] : [];
  const verdict = `${code(line(command, 200))} ${VERBS[outcome]}${error ? ` with ${code(error)}` : ''}`;
  return [`- ${outcome}: ${verdict}`, ...all.slice(-CHANGES_TOLD), ...more].join('\n');
}

/** The reverse of `attemptText`, over trimmed lines. */
export function readAttempts(lines: readonly string[]): ToldAttempt[] {
  const attempts: (ToldAttempt & { changes: ToldAttempt['changes'][number][] })[] = [];
  for (const text of lines) {
    const [first, second = null, third = null] = codeSpans(text);
    const outcome = (['unresolved', 'reverted'] as const).find((word) => text.startsWith(`- ${word}: `));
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
