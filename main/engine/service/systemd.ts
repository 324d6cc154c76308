import { join } from 'node:path';
import type { Runtime, SelfCommand } from '../self-command.ts';
import { type Manager, order, WRITTEN_BY_US } from './manager.ts';

const UNIT = 'carryover.service';

/** A unit file reads C's escapes inside quotes, and `%` anywhere. */
function quoted(word: string): string {
  return JSON.stringify(word).replaceAll('%', '%%');
}

function unitFile({ command: [program, ...words], env }: SelfCommand): string {
  // Variables are expanded in the arguments, but not in the program's path.
  const line = [program, ...words.map((word) => word.split('$').join('$$'))].map(quoted).join(' ');
  return [
    `# ${WRITTEN_BY_US}`,
    '[Unit]',
    "Description=Carryover: index and keep coding agents' sessions",
    '',
    '[Service]',
    `ExecStart=${line}`,
    ...Object.entries(env).map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
    'Restart=on-failure',
    'RestartSec=10',
    'Nice=10',
    '',
    '[Install]',
    'WantedBy=default.target',
    '',
  ].join('\n');
}

export function systemd(runtime: Runtime): Manager {
  const systemctl = (...words: string[]): Promise<string> => order(runtime, ['systemctl', '--user', ...words]);
  return {
    name: 'systemd',
    program: 'systemctl',
    definitionPath: join(runtime.env.XDG_CONFIG_HOME || join(runtime.home, '.config'), 'systemd', 'user', UNIT),
    encoding: 'utf8',
    log: `journalctl --user -u ${UNIT}`,
    definition: unitFile,
    async start(): Promise<void> {
      await systemctl('daemon-reload');
      await systemctl('enable', '--now', UNIT);
    },
    async stop(): Promise<void> {
      await systemctl('stop', UNIT);
    },
    async unregister(): Promise<void> {
      await systemctl('disable', UNIT);
    },
    async pid(): Promise<number | null> {
      return Number(await systemctl('show', '--property=MainPID', '--value', UNIT)) || null;
    },
  };
}
