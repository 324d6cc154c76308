import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, messageOf, UserError } from '../../../shared/errors.ts';
import { isOutdated, type ServiceStatus } from '../../../shared/service.ts';
import { ensurePrivateFolder } from '../../user/data-folder.ts';
import type { Locations } from '../context.ts';
import { findProgram } from '../programs.ts';
import { type Runtime, selfCommand } from '../self-command.ts';
import { storeVariables } from '../store-variables.ts';
import { launchd } from './launchd.ts';
import { eventually, type Manager, WRITTEN_BY_US } from './manager.ts';
import { isAlive, readReport, removeReport } from './report.ts';
import { systemd } from './systemd.ts';
import { taskScheduler } from './task-scheduler.ts';

const WITHOUT_MANAGER = '`carryover watch` does the same work under any supervisor.';

function managerOf(runtime: Runtime, dataDir: string): Manager {
  if (runtime.platform === 'darwin') return launchd(runtime, dataDir);
  return runtime.platform === 'win32' ? taskScheduler(runtime) : systemd(runtime);
}

/** `carryover watch` under the system's service manager. A user has one. */
export class Service {
  private readonly dataDir: string;
  private readonly build: string;
  private readonly manager: Manager;
  private readonly isAvailable: boolean;
  private readonly wanted: string;

  constructor(locations: Locations, runtime: Runtime, build: string) {
    this.dataDir = locations.dataDir;
    this.build = build;
    this.manager = managerOf(runtime, locations.dataDir);
    this.isAvailable = findProgram(this.manager.program, runtime) !== undefined;
    const { command, env } = selfCommand(locations, ['watch', '--supervised'], runtime);
    this.wanted = this.manager.definition({ command, env: { ...storeVariables(locations), ...env } });
  }

  /** The manager is asked only where the service is installed. */
  async status(): Promise<ServiceStatus> {
    const { manager, build } = this;
    const stored = this.stored();
    const known = {
      manager: manager.name,
      definition: manager.definitionPath,
      definitionDiffers: stored !== undefined && stored !== this.wanted,
      process: null,
      build,
      failure: null,
      log: manager.log,
    };
    if (stored === undefined) return { state: this.isAvailable ? 'not-installed' : 'unavailable', ...known };
    try {
      const running = await this.running();
      return { state: running ? 'running' : 'stopped', ...known, ...running };
    } catch (error) {
      return { state: 'unknown', ...known, failure: messageOf(error) };
    }
  }

  /** Leaves a service alone that already runs this build on these folders. */
  async install(): Promise<void> {
    const before = await this.status();
    if (before.state === 'unavailable')
      throw new UserError(`This system has no ${this.manager.program}. ${WITHOUT_MANAGER}`);
    if (before.state === 'running' && !isOutdated(before)) return;
    const isNew = before.state === 'not-installed';
    if (!isNew) await this.stop();
    this.store(this.wanted);
    try {
      await this.start();
    } catch (error) {
      // A service that cannot run must not try again at every login. The first fault is the one to tell.
      if (isNew) await this.remove().catch(() => rmSync(this.manager.definitionPath, { force: true }));
      throw new UserError(`${messageOf(error)}\n${WITHOUT_MANAGER}`, { cause: error });
    }
  }

  async stop(): Promise<void> {
    if (this.stored() === undefined)
      throw new UserError('The service is not installed. Run `carryover service install`.');
    await this.manager.stop();
    // Ending a logon task ends PowerShell, and not what that has started.
    const report = readReport(this.dataDir);
    if (!report) return;
    const isUnmanaged = (await this.manager.pid()) === undefined;
    removeReport(this.dataDir);
    if (isUnmanaged && !(await eventually(() => !isAlive(report))))
      throw new UserError(`The service's process ${report.pid} has not stopped.`);
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async uninstall(): Promise<void> {
    if (this.stored() !== undefined) await this.remove();
  }

  private async remove(): Promise<void> {
    await this.stop();
    await this.manager.unregister();
    rmSync(this.manager.definitionPath, { force: true });
  }

  private async start(): Promise<void> {
    const { manager } = this;
    ensurePrivateFolder(this.dataDir);
    await manager.start();
    // One that works on another data folder reports there.
    const reportsHere = this.stored() === this.wanted;
    const isUp = async (): Promise<boolean> => {
      const running = await this.running();
      return running !== undefined && (running.process?.build !== null || !reportsHere);
    };
    if (!(await eventually(isUp)))
      throw new UserError(
        `${manager.name} took the service, but it did not start.${manager.log ? ` See: ${manager.log}` : ''}`,
      );
  }

  private async running(): Promise<Pick<ServiceStatus, 'process' | 'failure'> | undefined> {
    const [pid, report] = [await this.manager.pid(), readReport(this.dataDir)];
    if (report && (pid === undefined ? isAlive(report) : pid === report.pid)) {
      const { failure, ...process } = report;
      return { process, failure };
    }
    return pid ? { process: { pid, build: null, startedAt: null }, failure: null } : undefined;
  }

  private stored(): string | undefined {
    const { definitionPath, encoding } = this.manager;
    let text: string;
    try {
      text = readFileSync(definitionPath, encoding);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw new UserError(`Cannot read ${definitionPath}: ${messageOf(error)}.`, { cause: error });
    }
    if (text.includes(WRITTEN_BY_US)) return text;
    throw new UserError(`${definitionPath} was not written by Carryover, and is left as it is.`);
  }

  private store(text: string): void {
    const { definitionPath, encoding } = this.manager;
    mkdirSync(dirname(definitionPath), { recursive: true });
    writeFileSync(definitionPath, text, { encoding, mode: 0o644, flush: true });
  }
}
