import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { BIN, cleanEnv } from './cli.ts';
import { scratch } from './scratch.ts';

/** Starts the built `carryover serve`, and stops it when the test ends. */
export async function startServer(home, { dataDir = scratch(), args = ['serve'], env = {}, bin = BIN } = {}) {
  const child = spawn(process.execPath, [bin, ...args, '--home', home, '--data-dir', dataDir], { env: cleanEnv(env) });
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const exited = once(child, 'exit');
  const stop = () => {
    child.kill();
    return exited;
  };
  onTestFinished(stop);
  const [address] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => Promise.reject(new Error(`The server did not start: ${stderr}`))),
  ]);
  const api = async (path, method = 'GET', body = undefined) => {
    const headers = { 'Content-Type': 'application/json' };
    return (await fetch(`${address}api/${path}`, { method, headers, body: body && JSON.stringify(body) })).json();
  };
  /** Resolves once all that is on disk has been read. */
  const settled = async () => {
    let status = await api('status');
    while (status.phase !== 'idle') status = await api(`status?after=${encodeURIComponent(status.token)}`);
    return status;
  };
  return { address, pid: child.pid, dataDir, api, settled, stop, stderr: () => stderr };
}
