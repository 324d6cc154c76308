import { type ReactNode, useEffect, useRef, useState } from 'react';
import { changeParams } from '../app/address.ts';
import { isAvailable, runCommand, useCommand } from '../commands/commands.ts';
import { Keys } from '../commands/Keys.tsx';
import { OperatorHint } from './OperatorHint.tsx';

const RETRY = { everyMs: 50, times: 40 };

export function SearchBox({ text }: { readonly text: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [hasFocus, setHasFocus] = useState(false);
  const waiting = useRef<number>(undefined);
  useCommand('search', () => input.current?.select());
  useEffect(() => () => clearTimeout(waiting.current), []);

  /** Enter can come before the results of what was typed. */
  function openFirst(triesLeft: number): void {
    if (isAvailable('nextSession')) runCommand('nextSession');
    else if (triesLeft > 0) waiting.current = window.setTimeout(() => openFirst(triesLeft - 1), RETRY.everyMs);
  }

  return (
    <div className="list-search">
      <input
        ref={input}
        type="search"
        className="field"
        aria-label="Search"
        placeholder="Search everything"
        spellCheck={false}
        value={text}
        onFocus={() => {
          clearTimeout(waiting.current);
          setHasFocus(true);
        }}
        onBlur={() => setHasFocus(false)}
        onChange={(event) => changeParams({ q: event.target.value }, { replace: text !== '' })}
        onKeyDown={({ key, currentTarget, nativeEvent }) => {
          // These keys choose among an input method's candidates.
          if (nativeEvent.isComposing) return;
          if (key === 'Escape' || key === 'Enter' || key === 'ArrowDown') currentTarget.blur();
          if (key === 'Enter' || key === 'ArrowDown') openFirst(RETRY.times);
        }}
      />
      {!text && <Keys command="search" />}
      {!text && hasFocus && <OperatorHint />}
    </div>
  );
}
