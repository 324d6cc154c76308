import { Ellipsis, Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, unwrap } from '../api/client.ts';
import { useOverview } from '../api/overview.ts';
import { act } from '../api/queries.ts';
import { CopyBaton } from '../baton/CopyBaton.tsx';
import { CommandItem } from '../commands/CommandItem.tsx';
import { runCommand, useCommand } from '../commands/commands.ts';
import { Export } from '../export/Export.tsx';
import { splitSession } from '../plans/split-session.ts';
import { Button } from '../ui/Button.tsx';
import { Menu } from '../ui/Menu.tsx';
import { copyText, toast, toastFailure } from '../ui/toast.tsx';
import type { SessionProps } from './tabs.ts';

export function SessionActions({ session }: SessionProps): ReactNode {
  const route = api.sessions[':id'];
  const param = { id: session.id };
  const { resume, starred } = session;
  const canReveal = useOverview().data?.isDesktop === true && !session.sourceGone;
  useCommand('star', () => act(unwrap(route.$patch({ param, json: { starred: !starred } }))));
  useCommand('splitRequest', () => splitSession(session.id));
  useCommand('copyId', () => copyText(session.id, 'Session id'));
  useCommand('reveal', canReveal ? () => act(unwrap(route.reveal.$post({ param }))) : undefined);
  useCommand('resume', () =>
    unwrap(route.resume.$post({ param })).then(({ note }) => toast(note ?? 'Opened in a new terminal'), toastFailure),
  );
  useCommand('copyResume', () =>
    'line' in resume ? copyText(resume.line, 'Resume command') : toast(resume.unavailable),
  );
  return (
    <div className="session-actions">
      <Button look="quiet" aria-label="Star" aria-pressed={starred} onClick={() => runCommand('star')}>
        <Star className={starred ? 'session-starred' : undefined} />
      </Button>
      <Menu
        trigger={
          <Button look="quiet" aria-label="More actions">
            <Ellipsis />
          </Button>
        }
      >
        <CommandItem id="rename" />
        <CommandItem id="export" />
        <CommandItem id="splitRequest" />
        <CommandItem id="copyResume" />
        <CommandItem id="copyId" />
        {canReveal && <CommandItem id="reveal" />}
        <CommandItem id="forget" />
      </Menu>
      <Button
        title={'line' in resume ? `Open a terminal with: ${resume.line}` : resume.unavailable}
        onClick={() => runCommand('resume')}
      >
        Resume
      </Button>
      <CopyBaton session={session} />
      <Export session={session} />
    </div>
  );
}
