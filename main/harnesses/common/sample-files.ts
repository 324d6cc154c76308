import { type StructuredPatchHunk, structuredPatch } from 'diff';
import type { SampleStep } from '../sample.ts';

const ended = (text: string): string => text.replace(/[^\n]$/, '$&\n');

/** The files that a sample session has seen, so that its patches have their true lines and surroundings. */
export class SampleFiles {
  /** Earlier texts stay, since a command may have put one back. */
  private readonly texts = new Map<string, string[]>();

  saw(path: string, text: string): void {
    this.texts.set(path, [...(this.texts.get(path) ?? []), text]);
  }

  edit({ path, before, after }: Extract<SampleStep, { kind: 'edit' }>): StructuredPatchHunk[] {
    const old = (before && this.texts.get(path)?.findLast((text) => text.includes(before))) || before;
    const changed = old.replace(before, () => after);
    this.saw(path, changed);
    return structuredPatch(path, path, ended(old), ended(changed), '', '', { context: 2 }).hunks;
  }
}
