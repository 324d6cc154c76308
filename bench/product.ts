/** Runs the built product as its users do: as a command, and as the server behind a window. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import type { WindowStatus } from '../shared/status.ts';

export interface Folders {
  readonly home: string;
  readonly dataDir: string;
}

export interface Spending {
  readonly cpuMs: number;
  readonly peakBytes: number;
}

/** Makes the product say what it has spent, when it is asked and as it ends. */
const PROBE = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) {
    process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
    process.on('message', () => process.send(process.resourceUsage()));
    process.channel.unref();
  }`)}`;

export function argumentsOf({ home, dataDir }: Folders, command: readonly string[]): string[] {
  return ['bin/carryover.js', ...command, '--home', home, '--data-dir', dataDir];
}

function start(folders: Folders, command: readonly string[]): ChildProcess {
  const args = ['--import', PROBE, ...argumentsOf(folders, command)];
  return spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'ipc'] });
}

function spendingOf({ userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage): Spending {
  return { cpuMs: (userCPUTime + systemCPUTime) / 1000, peakBytes: maxRSS * 1024 };
}

function outputOf(child: ChildProcess, descriptor: number): Promise<string> {
  return text(child.stdio[descriptor] as NodeJS.ReadableStream);
}

export async function runCommand(folders: Folders, ...command: string[]): Promise<Spending & { ms: number }> {
  const began = performance.now();
  const child = start(folders, command);
  child.stdout?.resume();
  const [errors, spent, [status]] = await Promise.all([outputOf(child, 2), outputOf(child, 3), once(child, 'exit')]);
  if (status !== 0) throw new Error(`carryover ${command.join(' ')} failed: ${errors}`);
  return { ms: performance.now() - began, ...spendingOf(JSON.parse(spent)) };
}

export class Server {
  private readonly child: ChildProcess;
  readonly address: string;

  constructor(child: ChildProcess, address: string) {
    this.child = child;
    this.address = address;
  }

  async get<Value>(route: string): Promise<Value> {
    const response = await fetch(`${this.address}api/${route}`);
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  }

  /** Waits for the next change, as the window does. */
  status(after?: WindowStatus): Promise<WindowStatus> {
    return this.get(after ? `status?after=${encodeURIComponent(after.token)}` : 'status');
  }

  async spending(): Promise<Spending> {
    this.child.send('report');
    const [usage] = await once(this.child, 'message');
    return spendingOf(usage);
  }

  /** Of every kind, its own sockets' included. Only Linux tells. */
  bytesRead(): number | undefined {
    const path = `/proc/${this.child.pid}/io`;
    return existsSync(path) ? Number(/rchar: (\d+)/.exec(readFileSync(path, 'utf8'))?.[1]) : undefined;
  }
}

export async function withServer<Value>(folders: Folders, work: (server: Server) => Promise<Value>): Promise<Value> {
  const child = start(folders, ['serve']);
  const [errors, ended] = [outputOf(child, 2), once(child, 'exit')];
  try {
    const address = await new Promise<string>((resolve, reject) => {
      child.stdout?.once('data', (line) => resolve(String(line).trim()));
      void errors.then((message) => reject(new Error(`carryover serve failed: ${message}`)));
    });
    return await work(new Server(child, address));
  } finally {
    child.kill();
    await ended;
  }
}
