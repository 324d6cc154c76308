import { type ReactNode, useActionState, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { api, unwrap } from '../api/client.ts';
import { act, refetchLive } from '../api/queries.ts';
import { href, navigate } from '../app/address.ts';
import { useCommand } from '../commands/commands.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { NOT_BLANK } from '../ui/not-blank.ts';
import { toast } from '../ui/toast.tsx';

type Kind = 'folder' | 'file';

const WORDING = {
  folder: {
    title: 'Add a folder of sessions',
    help: "Another home folder (from WSL, a container or another machine), a harness's own folder, or a folder of session files. It is only ever read.",
    submit: 'Add',
  },
  file: {
    title: 'Open a session file',
    help: 'A transcript or database from any harness. Carryover works out which, and keeps it in your list.',
    submit: 'Open',
  },
} satisfies Record<Kind, Record<string, string>>;

export async function addPath(path: string): Promise<void> {
  const { sessions, newest } = await unwrap(api.sources.paths.$post({ json: { path } }));
  await refetchLive();
  toast(sessions > 0 ? `Found ${plural(sessions, 'session')}` : 'Added, but no session was found there');
  if (newest) navigate(href(['session', newest, 'timeline']));
}

async function pickAndAdd(kind: Kind): Promise<void> {
  const { path } = await unwrap(api.sources.pick.$post({ json: { kind } }));
  if (path) await addPath(path);
}

/** A browser cannot learn the path of what its user picks, so there the path is typed. */
export function AddPath({ isDesktop }: { readonly isDesktop: boolean }): ReactNode {
  const [kind, setKind] = useState<Kind>();
  const ask = (asked: Kind): unknown => (isDesktop ? act(pickAndAdd(asked)) : setKind(asked));
  useCommand('addFolder', () => ask('folder'));
  useCommand('openFile', () => ask('file'));
  return kind && <PathDialog kind={kind} onClose={() => setKind(undefined)} />;
}

/** Windows' "Copy as path", and a file dropped on a terminal, put a path in quotes. */
function unquoted(typed: string): string {
  return typed.trim().replace(/^(["'])(.+)\1$/, '$2');
}

function PathDialog({ kind, onClose }: { readonly kind: Kind; readonly onClose: () => void }): ReactNode {
  const [path, setPath] = useState('');
  const [failure, submit, isAdding] = useActionState(
    () => addPath(unquoted(path)).then(() => void onClose(), messageOf),
    undefined,
  );
  const { title, help, submit: verb } = WORDING[kind];
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="stack" action={submit}>
        <p className="muted">{help}</p>
        <input
          className="field"
          aria-label="Full path"
          placeholder="Full path"
          {...NOT_BLANK}
          spellCheck={false}
          value={path}
          onChange={(event) => setPath(event.target.value)}
        />
        {failure && (
          <p className="banner" data-tone="red" role="alert">
            {failure}
          </p>
        )}
        <div className="dialog-actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit" disabled={isAdding}>
            {isAdding ? 'Reading…' : verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
