import type { ReactNode } from 'react';
import type { CommandId } from '../../shared/commands.ts';
import { keysLabel } from './commands.ts';

export function Keys({ command }: { readonly command: CommandId }): ReactNode {
  const label = keysLabel(command);
  return label && <kbd className="keys push-right">{label}</kbd>;
}
