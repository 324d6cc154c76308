import type { Pool } from './pool.ts';
import { type Flag, newFlag, setFlag } from './reins.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';

/** The tasks that read a whole session, and so can take minutes. Those of one study share what a thread remembers. */
export const STUDIES: Readonly<Partial<Record<TaskName, string>>> = {
  audit: 'drops',
  timelineNotes: 'drops',
  tallySession: 'drops',
  baton: 'baton',
  batonWithLedger: 'baton',
  saveBaton: 'baton',
  sessionFiles: 'files',
  fileSteps: 'files',
  fileVersion: 'files',
  fileContent: 'files',
  outputCosts: 'costs',
  sessionStore: 'store',
  workList: 'work',
  handOff: 'work',
  planPin: 'pin',
  pin: 'pin',
};

const REMEMBERED_SUBJECTS = 20;

export interface Asking {
  /** Aborted when whoever asked no longer waits for the answer. */
  readonly signal?: AbortSignal;
  readonly hold?: Flag;
}

interface Unfinished {
  readonly subject: string;
  readonly signal: AbortSignal | undefined;
  readonly stop: Flag;
}

interface Analyst {
  readonly thread: Pick<Pool, 'run'>;
  readonly waiting: Set<Unfinished>;
}

function isDrops(subject: string): boolean {
  return subject.startsWith(`${STUDIES.audit} `);
}

function subjectsOf({ waiting }: Analyst): string[] {
  return [...waiting].map(({ subject }) => subject);
}

/** Shares studies out among threads, so that a long one holds up neither another session nor another view of its own. */
export class Analysts {
  private readonly analysts: readonly Analyst[];
  /** Who last had each study of a session, the latest last. */
  private readonly lastOf = new Map<string, Analyst>();

  /** At least two threads. */
  constructor(threads: readonly Analyst['thread'][]) {
    this.analysts = threads.map((thread) => ({ thread, waiting: new Set() }));
  }

  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { signal, hold }: Asking = {},
  ): Promise<TaskOutput<Name>> {
    const subject = `${STUDIES[name]} ${typeof input === 'string' ? input : Object(input).id}`;
    const task = { subject, signal, stop: newFlag() };
    this.stopForsaken([task]);
    const analyst = this.choose(subject);
    this.lastOf.delete(subject);
    this.lastOf.set(subject, analyst);
    for (const oldest of [...this.lastOf.keys()].slice(0, -REMEMBERED_SUBJECTS)) this.lastOf.delete(oldest);
    analyst.waiting.add(task);
    signal?.addEventListener('abort', () => this.stopForsaken());
    try {
      return await analyst.thread.run(name, input, { hold, stop: task.stop });
    } finally {
      analyst.waiting.delete(task);
    }
  }

  /** A report that nothing waits for goes on until another session's is wanted, since its next view can use it. */
  private stopForsaken(arriving: readonly Unfinished[] = []): void {
    const tasks = [...this.analysts.flatMap(({ waiting }) => [...waiting]), ...arriving];
    const wanted = tasks.filter(({ subject, signal }) => isDrops(subject) && !signal?.aborted);
    if (wanted.length === 0) return;
    for (const { waiting } of this.analysts) {
      for (const task of waiting) {
        if (!isDrops(task.subject) || wanted.some(({ subject }) => subject === task.subject)) continue;
        setFlag(task.stop, true);
        waiting.delete(task);
      }
    }
  }

  /** Among equals the first, so that a thread starts only when the others are busy. */
  private choose(subject: string): Analyst {
    const last = this.lastOf.get(subject);
    const open = this.openTo(subject);
    if (last && (subjectsOf(last).includes(subject) || (last.waiting.size === 0 && open.includes(last)))) return last;
    return open.reduce((best, other) => (other.waiting.size < best.waiting.size ? other : best));
  }

  /** Drop reports take by far the longest, so they leave one thread to the other studies. */
  private openTo(subject: string): readonly Analyst[] {
    const judging = this.analysts.filter((analyst) => subjectsOf(analyst).some(isDrops));
    if (!isDrops(subject)) return this.analysts.filter((analyst) => !judging.includes(analyst));
    return judging.length < this.analysts.length - 1 ? this.analysts : judging;
  }
}
