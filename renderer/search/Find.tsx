import './search.css';
import { ChevronDown, ChevronUp, Search, X } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { formatCount } from '../../shared/format.ts';
import type { Matcher } from '../../shared/search/marks.ts';
import type { Session } from '../../shared/sessions.ts';
import { TEXT_FIELDS } from '../../shared/timeline.ts';
import { useAddress } from '../app/address.ts';
import { keysLabel, useCommand } from '../commands/commands.ts';
import { Button } from '../ui/Button.tsx';
import { type Target, useHighlights } from './highlights.ts';
import { useSearchMatcher } from './searched-terms.ts';
import { type Finding, useFind } from './use-find.ts';

/** The words of the list's search, and the event that a click on a result names. */
function useSearched(): { match: Matcher | undefined; target: Target | undefined } {
  const { q, event, field } = useAddress().params;
  const match = useSearchMatcher(q);
  const target = useMemo(
    () => (event ? { seq: Number(event), field: TEXT_FIELDS.find((name) => name === field) } : undefined),
    [event, field],
  );
  return { match, target };
}

function describe({ tally, error }: Finding): string {
  if (error) return error.message;
  if (!tally) return '';
  if (tally.total === 0) return 'No matches';
  return `${formatCount(tally.position + 1)} of ${formatCount(tally.total)}${tally.isCut ? '+' : ''}`;
}

/** Find within the session. While it is closed, the words of the list's search are highlighted instead. */
export function Find({ session }: { readonly session: Session }): ReactNode {
  const opener = useRef<HTMLButtonElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const [isOpen, setIsOpen] = useState(false);
  const [text, setText] = useState('');
  const scroller = (): HTMLElement | null | undefined =>
    opener.current?.closest('.timeline')?.querySelector<HTMLElement>('.timeline-scroller');
  const finding = useFind(session, isOpen ? text : '', () => firstSeqIn(scroller()));
  const searched = useSearched();
  const { match, target } = finding.match ? finding : searched;
  useHighlights(opener, match, target);

  function open(): void {
    flushSync(() => setIsOpen(true));
    input.current?.focus();
    input.current?.select();
  }
  function close(): void {
    setIsOpen(false);
    scroller()?.focus();
  }
  useCommand('find', open);

  const hasMatches = Boolean(finding.tally?.total);
  return (
    <>
      <Button
        ref={opener}
        small
        look="quiet"
        aria-label="Find in this session"
        aria-expanded={isOpen}
        title={`Find in this session (${keysLabel('find')})`}
        onClick={isOpen ? close : open}
      >
        <Search />
      </Button>
      {isOpen && (
        <div className="row find-bar">
          <input
            ref={input}
            className="field"
            aria-label="Text to find"
            placeholder="Find in this session"
            spellCheck={false}
            maxLength={1000}
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={({ key, shiftKey, nativeEvent }) => {
              if (nativeEvent.isComposing) return;
              if (key === 'Enter' && hasMatches) finding.step(shiftKey ? -1 : 1);
              if (key === 'Escape') close();
            }}
          />
          <span className="muted figures find-count" role="status">
            {describe(finding)}
          </span>
          <Button
            small
            look="quiet"
            aria-label="Previous match"
            disabled={!hasMatches}
            onClick={() => finding.step(-1)}
          >
            <ChevronUp />
          </Button>
          <Button small look="quiet" aria-label="Next match" disabled={!hasMatches} onClick={() => finding.step(1)}>
            <ChevronDown />
          </Button>
          <Button small look="quiet" aria-label="Close find" onClick={close}>
            <X />
          </Button>
        </div>
      )}
    </>
  );
}

function firstSeqIn(scroller: HTMLElement | null | undefined): number {
  const top = scroller?.getBoundingClientRect().top ?? 0;
  const rows = [...(scroller?.querySelectorAll<HTMLElement>('[data-seq]') ?? [])];
  return Number(rows.find((row) => row.getBoundingClientRect().bottom > top)?.dataset.seq ?? 0);
}
