import './commands.css';
import { Command } from 'cmdk';
import { type ReactNode, useState } from 'react';
import { COMMANDS } from '../../shared/commands.ts';
import { baseName } from '../../shared/text.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { href, navigate } from '../app/address.ts';
import { HarnessDot } from '../ui/Harness.tsx';
import { useFocusReturn } from '../ui/use-focus-return.ts';
import { COMMAND_IDS, isAvailable, runCommand, useCommand } from './commands.ts';
import { Keys } from './Keys.tsx';

const SESSIONS_SHOWN = 6;

export function Palette(): ReactNode {
  const [open, setOpen] = useState(false);
  useCommand('palette', () => setOpen(!open));
  return (
    <Command.Dialog
      open={open}
      onOpenChange={setOpen}
      label="Command palette"
      shouldFilter={false}
      vimBindings={false}
      overlayClassName="scrim"
      contentClassName="dialog palette"
    >
      <Choices close={() => setOpen(false)} />
    </Command.Dialog>
  );
}

function Choices({ close }: { readonly close: () => void }): ReactNode {
  useFocusReturn();
  const [text, setText] = useState('');
  const words = text.toLowerCase().split(/\s+/);
  const commands = COMMAND_IDS.filter(
    (id) =>
      id !== 'palette' && isAvailable(id) && words.every((word) => COMMANDS[id].title.toLowerCase().includes(word)),
  );
  const query = { title: text.trim(), limit: String(SESSIONS_SHOWN) };
  const sessions = useLive(['palette', text], () => unwrap(api.sessions.$get({ query })), { keepPrevious: true });
  const choose = (run: () => void) => (): void => {
    close();
    // After the dialog has handed the focus back, since a command may move it.
    setTimeout(run, 10);
  };
  return (
    <>
      <Command.Input value={text} onValueChange={setText} placeholder="Run a command or go to a session" />
      <Command.List>
        <Command.Empty>Nothing fits.</Command.Empty>
        {commands.length > 0 && (
          <Command.Group heading="Commands">
            {commands.map((id) => (
              <Command.Item key={id} value={id} className="menu-item" onSelect={choose(() => runCommand(id))}>
                {COMMANDS[id].title}
                <Keys command={id} />
              </Command.Item>
            ))}
          </Command.Group>
        )}
        {sessions.data?.total ? (
          <Command.Group heading="Sessions">
            {sessions.data.rows.map(({ id, harness, title, project }) => (
              <Command.Item
                key={id}
                value={id}
                className="menu-item"
                onSelect={choose(() => navigate(href(['session', id, 'timeline'])))}
              >
                <HarnessDot id={harness} />
                <span className="truncate">{title}</span>
                <span className="muted push-right">{project && baseName(project)}</span>
              </Command.Item>
            ))}
          </Command.Group>
        ) : null}
      </Command.List>
    </>
  );
}
