import { type ReactNode, useState } from 'react';
import { COMMANDS } from '../../shared/commands.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { COMMAND_IDS, keysLabel, useCommand } from './commands.ts';
import { Keys } from './Keys.tsx';

export function ShortcutHelp(): ReactNode {
  const [open, setOpen] = useState(false);
  useCommand('shortcuts', () => setOpen(true));
  if (!open) return null;
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={() => setOpen(false)}>
      <ul className="shortcuts">
        {COMMAND_IDS.filter(keysLabel).map((id) => (
          <li key={id} className="row">
            {COMMANDS[id].title}
            <Keys command={id} />
          </li>
        ))}
      </ul>
      <div className="dialog-actions">
        <Button onClick={() => setOpen(false)}>Close</Button>
      </div>
    </Dialog>
  );
}
