import { join } from 'node:path';
import type { Runtime, SelfCommand } from '../self-command.ts';
import { ask, eventually, type Manager, order, type Reply, WRITTEN_BY_US, xmlText } from './manager.ts';

const LABEL = 'app.carryover.watch';

function propertyList({ command, env }: SelfCommand, log: string): string {
  const text = (value: string): string => `<string>${xmlText(value)}</string>`;
  const variables = Object.entries(env).map(([name, value]) => `<key>${xmlText(name)}</key>${text(value)}`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- ${WRITTEN_BY_US} -->
<plist version="1.0">
<dict>
  <key>Label</key>${text(LABEL)}
  <key>ProgramArguments</key><array>${command.map(text).join('')}</array>
  <key>EnvironmentVariables</key><dict>${variables.join('')}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>Nice</key><integer>10</integer>
  <key>StandardErrorPath</key>${text(log)}
</dict>
</plist>
`;
}

export function launchd(runtime: Runtime, dataDir: string): Manager {
  const domain = `gui/${process.getuid?.()}`;
  const definitionPath = join(runtime.home, 'Library', 'LaunchAgents', `${LABEL}.plist`);
  const log = join(dataDir, 'service.log');
  const describe = (): Promise<Reply> => ask(runtime, ['launchctl', 'print', `${domain}/${LABEL}`]);
  return {
    name: 'launchd',
    program: 'launchctl',
    definitionPath,
    encoding: 'utf8',
    log,
    definition: (service) => propertyList(service, log),
    async start(): Promise<void> {
      await order(runtime, ['launchctl', 'bootstrap', domain, definitionPath]);
    },
    async stop(): Promise<void> {
      if (!(await describe()).ok) return;
      await order(runtime, ['launchctl', 'bootout', `${domain}/${LABEL}`]);
      // It returns before the job is gone, and until then refuses to load it again.
      await eventually(async () => !(await describe()).ok);
    },
    // launchd knows of a stopped job only by its file.
    unregister: () => Promise.resolve(),
    async pid(): Promise<number | null> {
      const { ok, output } = await describe();
      return (ok && Number(/^\s*pid = (\d+)$/m.exec(output)?.[1])) || null;
    },
  };
}
