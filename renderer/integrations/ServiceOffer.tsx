import './integrations.css';
import type { ReactNode } from 'react';
import { useService } from './use-service.ts';

interface Props {
  readonly isChosen: boolean;
  readonly onChange: (isChosen: boolean) => void;
}

/** Shown only where a service can be installed and is not. */
export function ServiceOffer({ isChosen, onChange }: Props): ReactNode {
  const service = useService().data;
  if (service?.state !== 'not-installed') return null;
  return (
    <label className="service-offer">
      <input type="checkbox" checked={isChosen} onChange={({ target }) => onChange(target.checked)} />
      <span>Also keep them while this window is closed</span>
      <span className="muted">
        A session can only be copied while Carryover runs. This starts it at each login, through {service.manager}. You
        can remove it in Settings.
      </span>
    </label>
  );
}
