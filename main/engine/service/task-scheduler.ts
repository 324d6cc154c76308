import { join } from 'node:path';
import { defaultDataDir } from '../../user/data-folder.ts';
import { type Runtime, type SelfCommand, selfCommandLine } from '../self-command.ts';
import { ask, type Manager, order, WRITTEN_BY_US, xmlText } from './manager.ts';

/** A task can set no variables, shows a console, and is not started again when it fails. PowerShell mends all three. */
function taskDefinition({ command, env }: SelfCommand, user: string): string {
  const script = `do { ${selfCommandLine({ command, env }, 'powershell')}; if ($LASTEXITCODE) { Start-Sleep 10 } } while ($LASTEXITCODE)`;
  const words = `-NoProfile -NonInteractive -WindowStyle Hidden -Command "${script.replaceAll('"', '\\"')}"`;
  return `\ufeff<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>${WRITTEN_BY_US}</Description></RegistrationInfo>
  <Triggers><LogonTrigger><UserId>${xmlText(user)}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="Author"><UserId>${xmlText(user)}</UserId><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
  </Settings>
  <Actions Context="Author">
    <Exec><Command>powershell.exe</Command><Arguments>${xmlText(words)}</Arguments></Exec>
  </Actions>
</Task>
`;
}

export function taskScheduler(runtime: Runtime): Manager {
  const { USERDOMAIN, USERNAME = '' } = runtime.env;
  // All users' tasks share one list.
  const task = ['/TN', `Carryover for ${USERNAME}`];
  const definitionPath = join(defaultDataDir(runtime.home, runtime.env, 'win32'), 'service.xml');
  return {
    name: 'Task Scheduler',
    program: 'schtasks',
    definitionPath,
    encoding: 'utf16le',
    log: null,
    definition: (service) => taskDefinition(service, USERDOMAIN ? `${USERDOMAIN}\\${USERNAME}` : USERNAME),
    async start(): Promise<void> {
      await order(runtime, ['schtasks', '/Create', ...task, '/XML', definitionPath, '/F']);
      await order(runtime, ['schtasks', '/Run', ...task]);
    },
    async stop(): Promise<void> {
      await ask(runtime, ['schtasks', '/End', ...task]);
    },
    async unregister(): Promise<void> {
      if ((await ask(runtime, ['schtasks', '/Query', ...task])).ok)
        await order(runtime, ['schtasks', '/Delete', ...task, '/F']);
    },
    // schtasks names none, and words its states in the system's language.
    pid: () => Promise.resolve(undefined),
  };
}
