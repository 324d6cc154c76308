import { UserError } from '../../../shared/errors.ts';
import { resumeInTerminal } from '../../engine/hand-over.ts';
import { resumeLineOf } from '../../engine/resume.ts';
import { resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, warn } from '../output.ts';

export function run(options: GlobalOptions & { readonly print?: boolean }, name: string): Promise<void> {
  return withEngine(options, async (engine) => {
    const session = resolveSession(engine, name);
    const resume = resumeLineOf(engine.context, session, process.platform);
    if ('unavailable' in resume) throw new UserError(resume.unavailable);
    if (options.print) await print(paint(resume.line));
    else {
      await resumeInTerminal(engine, session.id, process);
      warn('Opened in a new terminal.');
    }
    if (resume.note) warn(resume.note);
  });
}
