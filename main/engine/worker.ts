import { NotFoundError, UserError } from '../../shared/errors.ts';
import { Context } from './context.ts';
import type { WorkerReply, WorkerRequest } from './pool.ts';
import { inlineRunner } from './tasks.ts';

// The pool hears of a thread that throws, but would wait for ever on one that a library ends quietly.
process.on('exit', (status) => {
  if (status !== 0) throw new Error(`the thread that was reading it ended with status ${status}`);
});

let context: Context | undefined;

export default async function handle({ locations, name, input }: WorkerRequest): Promise<WorkerReply> {
  try {
    context ??= new Context(locations);
    return { output: await inlineRunner(context).run(name, input) };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message, notFound: error instanceof NotFoundError };
    // Only a true Error crosses threads with its message, and SQLite's are not.
    const { message, stack, code } = Object(error);
    return { fault: { message: String(message ?? error), stack, code } };
  }
}
