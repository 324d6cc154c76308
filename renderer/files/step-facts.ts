import type { FileAct, FileStep } from '../../shared/files.ts';
import { plainText, relativeTo } from '../../shared/text.ts';
import { api } from '../api/client.ts';
import type { SessionProps } from '../session/tabs.ts';

export const filesApi = api.sessions[':id'].files;

export interface FileProps extends SessionProps {
  readonly path: string;
  readonly steps: readonly FileStep[];
}

const ACTS = {
  read: 'Read',
  modify: 'Edit',
  write: 'Write',
  delete: 'Delete',
  move: 'Move to',
  arrival: 'Move from',
} satisfies Record<FileAct, string>;

export function stepTitle({ act, otherPath }: FileStep, cwd: string | null): string {
  return otherPath ? `${ACTS[act]} ${plainText(relativeTo(cwd, otherPath))}` : ACTS[act];
}
