import type { ReactNode } from 'react';
import { COMMANDS, type CommandId } from '../../shared/commands.ts';
import { MenuItem } from '../ui/Menu.tsx';
import { runCommand } from './commands.ts';
import { Keys } from './Keys.tsx';

/** Long enough for a menu to have handed the focus back, since a command may move it. */
const MENU_CLOSE_MS = 20;

export function CommandItem({ id }: { readonly id: CommandId }): ReactNode {
  return (
    <MenuItem onSelect={() => setTimeout(() => runCommand(id), MENU_CLOSE_MS)}>
      {COMMANDS[id].title}
      <Keys command={id} />
    </MenuItem>
  );
}
