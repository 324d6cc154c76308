import { ClipboardCopy, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuItem } from '../ui/Menu.tsx';
import { continueIn, useTargets } from './actions.ts';

/** The items of a menu of targets. */
export function ContinueIn({ sessionId }: { readonly sessionId: string }): ReactNode {
  const targets = useTargets();
  const items = (starts: boolean): ReactNode =>
    targets
      .filter((target) => target.starts === starts)
      .map((target) => (
        <MenuItem key={target.id} onSelect={() => void continueIn(sessionId, target)}>
          {starts ? <SquareTerminal className="muted" /> : <ClipboardCopy className="muted" />}
          {target.name}
        </MenuItem>
      ));
  return (
    <>
      {targets.some(({ starts }) => starts) && <p className="relay-menu-title">Continue in a terminal with…</p>}
      {items(true)}
      <p className="relay-menu-title">Copy the baton for…</p>
      {items(false)}
    </>
  );
}
