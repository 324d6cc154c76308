import { buildOnDisk } from '../build-id.ts';
import { PathWatcher } from '../path-watcher.ts';
import { type Report, readReport, removeReport, reportPath, writeReport } from './report.ts';

const UPGRADE_CHECK_MS = 60_000;

export type Ending = 'dismissed' | 'upgraded';

/** The service's own side: it reports itself, and says when it has to end. */
export class Supervision {
  private readonly dataDir: string;
  private readonly watcher: PathWatcher;
  private readonly timer: NodeJS.Timeout;
  private report: Report;

  constructor(dataDir: string, end: (why: Ending) => void) {
    this.dataDir = dataDir;
    this.report = { pid: process.pid, build: buildOnDisk(), startedAt: new Date().toISOString(), failure: null };
    writeReport(dataDir, this.report);
    this.watcher = new PathWatcher(reportPath(dataDir), () => this.isInOffice() || end('dismissed'));
    // An upgrade removes the chunks that this process has yet to load.
    this.timer = setInterval(() => this.isUpgraded() && end('upgraded'), UPGRADE_CHECK_MS);
  }

  tell(failure: string | null): void {
    this.report = { ...this.report, failure };
    try {
      if (this.isInOffice()) writeReport(this.dataDir, this.report);
    } catch {
      // The failure can be a full disk, and is in the log as well.
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.watcher.close();
    if (this.isInOffice()) removeReport(this.dataDir);
  }

  private isInOffice(): boolean {
    return readReport(this.dataDir)?.pid === process.pid;
  }

  private isUpgraded(): boolean {
    try {
      return buildOnDisk() !== this.report.build;
    } catch {
      // In the middle of one, there is nothing to start yet.
      return false;
    }
  }
}
