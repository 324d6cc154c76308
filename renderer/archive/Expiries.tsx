import type { ReactNode } from 'react';
import type { Expiry } from '../../shared/archive.ts';
import { plural } from '../../shared/format.ts';
import { api, unwrap } from '../api/client.ts';
import { act, useLive } from '../api/queries.ts';
import { Setting } from '../settings/Setting.tsx';
import { Button } from '../ui/Button.tsx';
import { useHarness } from '../ui/Harness.tsx';
import { toast } from '../ui/toast.tsx';

export function useExpiries(): readonly Expiry[] {
  return useLive(['expiries'], () => unwrap(api.expiries.$get())).data ?? [];
}

export function ExpiryLine({ expiry }: { readonly expiry: Expiry }): ReactNode {
  const { name } = useHarness(expiry.harness);
  const raise = async (): Promise<void> => {
    const { backup } = await unwrap(api.expiries[':harness'].raise.$post({ param: { harness: expiry.harness } }));
    toast(`${name} now keeps sessions for ten years.${backup ? ' A backup of its settings is beside them.' : ''}`);
  };
  const due =
    expiry.dueSoon > 0 ? `${plural(expiry.dueSoon, 'session')} will go within a week.` : 'None is due within a week.';
  return (
    <Setting
      title={`${name} deletes sessions after ${plural(expiry.days, 'day')}. ${due}`}
      help={
        <>
          The button sets <code>{expiry.offer}</code> in <code>{expiry.settingsPath}</code>
        </>
      }
    >
      <Button onClick={() => void act(raise())}>Raise to ten years</Button>
    </Setting>
  );
}
