import { readFileSync, rmSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { replacePrivateFile } from '../../user/data-folder.ts';

const schema = z.object({
  pid: z.int().positive(),
  build: z.string(),
  startedAt: z.iso.datetime(),
  failure: z.string().nullable(),
});

/** What the supervised process says of itself. It stops when the file is taken away or another process writes it. */
export type Report = z.infer<typeof schema>;

export function reportPath(dataDir: string): string {
  return join(dataDir, 'service.json');
}

export function writeReport(dataDir: string, report: Report): void {
  replacePrivateFile(reportPath(dataDir), `${JSON.stringify(report)}\n`);
}

export function removeReport(dataDir: string): void {
  rmSync(reportPath(dataDir), { force: true });
}

export function readReport(dataDir: string): Report | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(reportPath(dataDir), 'utf8')));
  } catch {
    return undefined;
  }
}

/** A report outlives a crash, and after a reboot its number can be another program's. */
export function isAlive({ pid, startedAt }: Report): boolean {
  try {
    return Date.parse(startedAt) > Date.now() - uptime() * 1000 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
