import { type Forgetting, forgettingLoss, forgettingNotes } from '../../../shared/archive.ts';
import { UserError } from '../../../shared/errors.ts';
import { plural } from '../../../shared/format.ts';
import { confirm } from '../confirm.ts';
import { resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson, warn } from '../output.ts';

function notesOn(forgetting: Forgetting): string[] {
  const loss = forgettingLoss(forgetting);
  return [...forgettingNotes(forgetting), ...(loss ? [loss] : [])];
}

export function run(options: GlobalOptions & { readonly yes?: boolean }, name: string): Promise<void> {
  return withEngine(options, async (engine) => {
    const { id } = resolveSession(engine, name);
    // A script has nobody to ask, and has named the session itself.
    if (!options.yes && process.stdin.isTTY) {
      const plan = await engine.run('planForgetting', id);
      for (const line of [...plan.sessions.map((session) => `${session.id}  ${session.title}`), ...notesOn(plan)])
        warn(line);
      if (!(await confirm(`Forget ${plural(plan.sessions.length, 'session')} for good?`)))
        throw new UserError('Nothing was forgotten.');
    }
    // Once the session is unlisted, no second `forget` could finish wiping its text.
    process.on('SIGINT', () => {});
    const done = await engine.run('forget', id);
    if (options.json) return printJson(done);
    return print(`Forgot ${plural(done.sessions.length, 'session')}.`, ...notesOn(done).map((note) => paint(note)));
  });
}
