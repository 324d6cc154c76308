import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { HOOK_STATE_LABELS, type HookAction, type HookChange, type HookStatus } from '../../shared/hooks.ts';
import { api, unwrap } from '../api/client.ts';
import { act, useLive } from '../api/queries.ts';
import { Diff } from '../content/Diff.tsx';
import { Setting } from '../settings/Setting.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Loaded } from '../ui/Placeholder.tsx';

const TONES = { installed: 'green', outdated: 'amber', unreadable: 'red' } as const;

export function useHooks(): UseQueryResult<HookStatus[]> {
  return useLive(['hooks'], () => unwrap(api.hooks.$get()));
}

function changeHooks(harness: string, action: HookAction, dryRun: boolean): Promise<HookChange> {
  return unwrap(api.hooks[':harness'].$post({ param: { harness }, json: { action, dryRun } }));
}

export function HookRows(): ReactNode {
  return (
    <Loaded query={useHooks()}>
      {(statuses) => {
        const absent = statuses.filter(({ found }) => !found).map(({ name }) => name);
        return (
          <>
            {statuses
              .filter(({ found }) => found)
              .map((status) => (
                <HookRow key={status.harness} status={status} />
              ))}
            {absent.length > 0 && (
              <Setting title="Other hooks" help={`Not found on this machine: ${absent.join(', ')}.`} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function HookRow({ status }: { readonly status: HookStatus }): ReactNode {
  const { name, state } = status;
  const [action, setAction] = useState<HookAction>();
  const offer = (label: string, offered: HookAction): ReactNode => (
    <Button aria-label={`${label} hooks for ${name}`} onClick={() => setAction(offered)}>
      {label}…
    </Button>
  );
  return (
    <Setting title={`Hooks for ${name}`} help={status.problem ?? status.abilities}>
      {state !== 'absent' && <Badge tone={TONES[state]}>{HOOK_STATE_LABELS[state]}</Badge>}
      {state === 'absent' && offer('Install', 'install')}
      {state === 'outdated' && offer('Update', 'install')}
      {(state === 'installed' || state === 'outdated') && offer('Remove', 'uninstall')}
      {action && <ChangeDialog status={status} action={action} onClose={() => setAction(undefined)} />}
    </Setting>
  );
}

interface DialogProps {
  readonly status: HookStatus;
  readonly action: HookAction;
  readonly onClose: () => void;
}

function ChangeDialog({ status: { harness, name, path }, action, onClose }: DialogProps): ReactNode {
  const [done, setDone] = useState<HookChange>();
  const plan = useLive(['hook change', harness, action], () => changeHooks(harness, action, true), { enabled: !done });
  const verb = action === 'install' ? 'Install' : 'Remove';
  return (
    <Dialog title={`${verb} hooks for ${name}`} wide={!done} onClose={onClose}>
      {done ? (
        <div className="stack hook-result" role="status">
          <p>Done. This holds for the sessions that start from now on.</p>
          {done.note && <strong>{done.note}</strong>}
          {done.backup && (
            <p className="muted">
              The earlier file is <code>{done.backup}</code>
            </p>
          )}
        </div>
      ) : (
        <>
          <p className="hook-result">
            This is the change to <code>{path}</code>.{' '}
            {plan.data?.removed
              ? 'An install made the file, so it is removed.'
              : 'A file that holds anything of yours is backed up first.'}
          </p>
          <Loaded query={plan}>
            {({ diff }) => (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within the keyboard's reach
              <section className="hook-change" aria-label="The change" tabIndex={0}>
                <Diff edit={{ path, change: 'modify', patch: diff }} />
              </section>
            )}
          </Loaded>
        </>
      )}
      <div className="dialog-actions">
        <Button onClick={onClose}>{done ? 'Close' : 'Cancel'}</Button>
        {!done && (
          <Button
            look="primary"
            disabled={!plan.data}
            onClick={() => void act(changeHooks(harness, action, false).then(setDone))}
          >
            {verb}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
