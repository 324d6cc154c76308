import type { ReactNode } from 'react';
import type { Theme } from '../../shared/overview.ts';
import { useOverview } from '../api/overview.ts';
import { setTheme } from '../app/app-commands.ts';
import { runCommand } from '../commands/commands.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Setting } from './Setting.tsx';

const THEMES = { system: 'Follow the system', light: 'Light', dark: 'Dark' } satisfies Record<Theme, string>;

export function General(): ReactNode {
  const overview = useOverview().data;
  return (
    <Card title="General" flush>
      <Setting title="Theme">
        <select
          className="field"
          aria-label="Theme"
          value={overview?.theme}
          onChange={(event) => void setTheme(event.target.value as Theme)}
        >
          {Object.entries(THEMES).map(([theme, label]) => (
            <option key={theme} value={theme}>
              {label}
            </option>
          ))}
        </select>
      </Setting>
      <Setting
        title="Mask secrets"
        help="For screen sharing. Keys, tokens and passwords that can be recognised are hidden in this window. Images are not masked, nor is what you save or restore."
      >
        <input
          type="checkbox"
          aria-label="Mask secrets"
          checked={overview?.maskSecrets ?? false}
          onChange={() => runCommand('toggleMasking')}
        />
      </Setting>
      <Setting title="Data folder" help={<code>{overview?.dataDir}</code>} />
      <Setting title="Keyboard">
        <Button onClick={() => runCommand('shortcuts')}>Show the shortcuts</Button>
      </Setting>
    </Card>
  );
}
