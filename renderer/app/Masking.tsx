import { EyeOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { api, unwrap } from '../api/client.ts';
import { act } from '../api/queries.ts';
import { runCommand, useCommand } from '../commands/commands.ts';
import { Badge } from '../ui/Badge.tsx';

export function MaskingSign({ isOn }: { readonly isOn: boolean }): ReactNode {
  const [wasOnAtLoad] = useState(isOn);
  useCommand('toggleMasking', () => act(unwrap(api.masking.$put({ json: { maskSecrets: !isOn } }))));
  useEffect(() => {
    // Views keep what they fetched, so only a new page is sure to hold no secret. Another window can switch it too.
    if (isOn !== wasOnAtLoad) location.reload();
  }, [isOn, wasOnAtLoad]);
  if (!isOn || !wasOnAtLoad) return null;
  return (
    <button type="button" className="row" title="Show secrets again" onClick={() => runCommand('toggleMasking')}>
      <Badge tone="accent">
        <EyeOff /> Secrets masked
      </Badge>
    </button>
  );
}
