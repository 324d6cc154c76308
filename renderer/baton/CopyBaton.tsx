import './relay.css';
import { ChevronDown, Save } from 'lucide-react';
import type { ReactNode } from 'react';
import { keysLabel, runCommand, useCommand } from '../commands/commands.ts';
import type { SessionProps } from '../session/tabs.ts';
import { Button } from '../ui/Button.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { copyBaton, saveBaton } from './actions.ts';
import { ContinueIn } from './ContinueIn.tsx';

/** The header's primary button, with the other ways to hand over behind its arrow. */
export function CopyBaton({ session }: SessionProps): ReactNode {
  useCommand('copyBaton', () => copyBaton(session.id));
  useCommand('saveBaton', () => saveBaton(session.id));
  return (
    <div className="relay-split">
      <Button
        look="primary"
        title={`Copy a handoff for another agent (${keysLabel('copyBaton')})`}
        onClick={() => runCommand('copyBaton')}
      >
        Copy baton
      </Button>
      <Menu
        trigger={
          <Button look="primary" aria-label="Other ways to hand over">
            <ChevronDown />
          </Button>
        }
      >
        <ContinueIn sessionId={session.id} />
        <MenuItem onSelect={() => runCommand('saveBaton')}>
          <Save className="muted" /> Save in the project
        </MenuItem>
      </Menu>
    </div>
  );
}
