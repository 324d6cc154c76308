import { plural } from '../../shared/format.ts';
import { Coalescer } from '../engine/coalesce.ts';
import type { Engine } from '../engine/engine.ts';
import type { Workspace } from '../engine/workspace.ts';
import { countIndexed } from '../index/query/problems.ts';
import { archiveNotes } from './archive-notes.ts';
import { warn } from './output.ts';

/** What `watch` says on standard error. Each thing is said once, so that a log stays short over months. */
export class WatchLog {
  private readonly workspace: Workspace;
  private readonly onFailure: (failure: string | null) => void;
  private readonly notesTold = new Set<string>();
  private failure: string | null = null;
  private version: string | undefined;
  private readonly looks = new Coalescer({ delayMs: 2000, rest: 20 }, async () => {
    // What keeps the counts from being read also stops the next pass, which tells of it.
    await this.look().catch(() => {});
    this.looks.request();
  });

  constructor(workspace: Workspace, onFailure: (failure: string | null) => void) {
    this.workspace = workspace;
    this.onFailure = onFailure;
    this.looks.request();
  }

  stop(): void {
    this.looks.stop();
  }

  private async look(): Promise<void> {
    const { engine, follower } = this.workspace.current;
    const { startFailure } = this.workspace;
    const { phase, failure } = startFailure ? { phase: 'idle', failure: startFailure } : follower.status;
    if (phase !== 'idle') return;
    if (failure !== this.failure) {
      warn(failure ?? 'Working again.');
      this.onFailure(failure);
    }
    this.failure = failure;
    if (failure === null && engine.version !== this.version) await this.tellNews(engine);
  }

  private async tellNews(engine: Engine): Promise<void> {
    if (this.version === undefined) {
      const { sessions, problems } = countIndexed(engine.context.index);
      warn(`${plural(sessions, 'session')} indexed, ${plural(problems, 'problem')}. Watching for changes.`);
    }
    this.version = engine.version;
    for (const note of archiveNotes(await engine.run('archiveStatus', null))) {
      const withoutCount = note.replace(/[\d,]+ sessions?/, '');
      if (!this.notesTold.has(withoutCount)) warn(note);
      this.notesTold.add(withoutCount);
    }
  }
}
