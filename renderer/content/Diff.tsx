import { type ReactNode, useMemo, useState } from 'react';
import { type DiffLine, diffLines } from '../../shared/diff-lines.ts';
import type { FileEdit } from '../../shared/events.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { inOrder } from '../ui/in-order.ts';
import type { Language } from './grammars.ts';
import { coloured, useHighlight } from './highlight.ts';
import { languageOfPath } from './languages.ts';
import './diff.css';

interface Props {
  readonly edit: FileEdit;
  /** How many lines to show before "more". */
  readonly limit?: number;
  /** Takes the place of showing more lines here, for a caller that remembers what is open. */
  readonly onMore?: () => void;
}

const LINES_PER_STEP = 1000;
const MAX_LINE_CHARACTERS = 5000;
const SIGNS = { added: '+', removed: '−', same: ' ', gap: '⋯' } satisfies Record<DiffLine['kind'], string>;

/** Each side is highlighted as a text of its own, so that a removed quote does not colour the added lines. */
function useContents(lines: readonly DiffLine[], language: Language | undefined): ReactNode[] {
  const side = (without: DiffLine['kind']): string =>
    lines.flatMap(({ kind, text }) => (kind === without ? [] : text)).join('\n');
  const before = useHighlight(side('added'), language);
  const after = useHighlight(side('removed'), language);
  const next = { before: 0, after: 0 };
  return lines.map(({ kind, text }) => {
    const old = kind === 'added' ? undefined : before?.[next.before++];
    const tokens = kind === 'removed' ? old : after?.[next.after++];
    if (text.length <= MAX_LINE_CHARACTERS) return tokens ? coloured(tokens) : text;
    return `${text.slice(0, MAX_LINE_CHARACTERS)} … (${formatCount(text.length)} characters in all)`;
  });
}

function drawLine({ kind, number }: DiffLine, content: ReactNode): ReactNode {
  return (
    <div className={`diff-line diff-${kind}`}>
      <span className="diff-number">{number}</span>
      <span className="diff-sign">{SIGNS[kind]}</span>
      <span className="diff-text">{content}</span>
    </div>
  );
}

/** Draws nothing for an edit whose content was not stored. */
export function Diff({ edit, limit = LINES_PER_STEP, onMore }: Props): ReactNode {
  const all = useMemo(() => diffLines(edit), [edit]);
  const [extra, setExtra] = useState(0);
  // A button that hides two lines is no shorter than they are.
  const lines = all.length <= limit + extra + 2 ? all : all.slice(0, limit + extra);
  const contents = useContents(lines, languageOfPath(edit.path));
  if (all.length === 0) return null;
  const digits = lines.reduce((most, { number }) => Math.max(most, String(number ?? '').length), 0);
  return (
    <div className="diff">
      <div className="diff-lines" style={{ gridTemplateColumns: `${digits + 1.5}ch 2.5ch minmax(0, 1fr)` }}>
        {inOrder(lines.map((line, at) => drawLine(line, contents[at])))}
      </div>
      {lines.length < all.length && (
        <button type="button" className="diff-more" onClick={onMore ?? (() => setExtra(extra + LINES_PER_STEP))}>
          {plural(all.length - lines.length, 'more line')}
        </button>
      )}
    </div>
  );
}
