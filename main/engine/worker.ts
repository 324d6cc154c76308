import { constants, setPriority } from 'node:os';
import { NotFoundError, UserError } from '../../shared/errors.ts';
import { betweenSteps, setPacer } from '../analysis/pace.ts';
import { Context } from './context.ts';
import type { WorkerReply, WorkerRequest } from './pool.ts';
import { obey } from './reins.ts';
import { inlineRunner } from './tasks.ts';

// The pool hears of a thread that throws, but would wait for ever on one that a library ends quietly.
process.on('exit', (status) => {
  if (status !== 0) throw new Error(`the thread that was reading it ended with status ${status}`);
});

let context: Context | undefined;

/** Only on Linux is a priority a thread's own. Elsewhere this would slow the whole app. */
function giveWay(): void {
  try {
    if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);
  } catch {
    // A sandbox can forbid it, and the work is the same.
  }
}

export default async function handle({ locations, givesWay, name, input, reins }: WorkerRequest): Promise<WorkerReply> {
  if (givesWay && !context) giveWay();
  setPacer(reins && (() => obey(reins)));
  try {
    betweenSteps();
    context ??= new Context(locations, 'later');
    return { output: await inlineRunner(context).run(name, input) };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message, notFound: error instanceof NotFoundError };
    // Only a true Error crosses threads with its message, and SQLite's are not.
    const { message, stack, code } = Object(error);
    return { fault: { message: String(message ?? error), stack, code } };
  }
}
