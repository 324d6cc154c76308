import { ClipboardCopy, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuItem } from '../ui/Menu.tsx';
import { continueIn, copyBaton, useTargets } from './actions.ts';

/** The items of a menu: the harnesses that are installed, and the clipboard for all else. */
export function ContinueIn({ sessionId }: { readonly sessionId: string }): ReactNode {
  const installed = useTargets().filter(({ starts }) => starts);
  return (
    <>
      {installed.map((target) => (
        <MenuItem key={target.id} onSelect={() => void continueIn(sessionId, target)}>
          <SquareTerminal className="muted" /> Continue in {target.name}
        </MenuItem>
      ))}
      <MenuItem onSelect={() => void copyBaton(sessionId, 'any')}>
        <ClipboardCopy className="muted" /> Copy for another agent
      </MenuItem>
      <MenuItem onSelect={() => void copyBaton(sessionId, 'web')}>
        <ClipboardCopy className="muted" /> Copy for a web chat
      </MenuItem>
    </>
  );
}
