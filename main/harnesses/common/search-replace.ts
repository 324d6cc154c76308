import type { Replacement } from '../../../shared/events.ts';

const OPEN = /^(<{3,}|-{3,}) SEARCH>?\s*$/;
const DIVIDER = /^={3,}\s*$/;
const CLOSE = /^(>{3,}|\+{3,}) REPLACE>?\s*$/;

export interface SearchReplaceBlock extends Replacement {
  /** The index of the line that opens the block. */
  readonly line: number;
}

/** The complete SEARCH/REPLACE blocks among these lines, in Aider's spelling of the markers or in Cline's. */
export function searchReplaceBlocks(lines: readonly string[]): SearchReplaceBlock[] {
  const blocks: SearchReplaceBlock[] = [];
  let open: number | undefined;
  let divider: number | undefined;
  for (const [index, text] of lines.entries()) {
    if (OPEN.test(text)) [open, divider] = [index, undefined];
    else if (open === undefined) continue;
    else if (divider === undefined) divider = DIVIDER.test(text) ? index : undefined;
    else if (CLOSE.test(text)) {
      const [before, after] = [lines.slice(open + 1, divider), lines.slice(divider + 1, index)];
      blocks.push({ line: open, before: before.join('\n'), after: after.join('\n') });
      open = undefined;
    }
  }
  return blocks;
}
