import type { Runner, TaskInput, TaskName, TaskOutput } from './tasks.ts';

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
};

const REMEMBERED_SUBJECTS = 20;

interface Analyst {
  readonly thread: Runner;
  /** The subject of each task that it has not finished. */
  readonly waiting: string[];
}

function isDrops(subject: string): boolean {
  return subject.startsWith(`${STUDIES.audit} `);
}

/** Shares studies out among threads, so that a long one holds up neither another session nor another view of its own. */
export class Analysts implements Runner {
  private readonly analysts: readonly Analyst[];
  /** Who last had each study of a session, the latest last. */
  private readonly lastOf = new Map<string, Analyst>();

  /** At least two threads. */
  constructor(threads: readonly Runner[]) {
    this.analysts = threads.map((thread) => ({ thread, waiting: [] }));
  }

  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    const subject = `${STUDIES[name]} ${typeof input === 'string' ? input : Object(input).id}`;
    const analyst = this.choose(subject);
    this.lastOf.delete(subject);
    this.lastOf.set(subject, analyst);
    for (const oldest of [...this.lastOf.keys()].slice(0, -REMEMBERED_SUBJECTS)) this.lastOf.delete(oldest);
    analyst.waiting.push(subject);
    try {
      return await analyst.thread.run(name, input);
    } finally {
      analyst.waiting.splice(analyst.waiting.indexOf(subject), 1);
    }
  }

  /** Among equals the first, so that a thread starts only when the others are busy. */
  private choose(subject: string): Analyst {
    const last = this.lastOf.get(subject);
    const open = this.openTo(subject);
    if (last && (last.waiting.includes(subject) || (last.waiting.length === 0 && open.includes(last)))) return last;
    return open.reduce((best, other) => (other.waiting.length < best.waiting.length ? other : best));
  }

  /** Drop reports take by far the longest, and run on when no view waits. They leave one thread to the other studies. */
  private openTo(subject: string): readonly Analyst[] {
    const judging = this.analysts.filter(({ waiting }) => waiting.some(isDrops));
    if (!isDrops(subject)) return this.analysts.filter((analyst) => !judging.includes(analyst));
    return judging.length < this.analysts.length - 1 ? this.analysts : judging;
  }
}
