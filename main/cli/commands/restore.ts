import { localFolder, missingFolderNote } from '../../baton/tree/project-files.ts';
import { resumeLineOf } from '../../engine/resume.ts';
import { resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson } from '../output.ts';

export function run(options: GlobalOptions, name: string): Promise<void> {
  return withEngine(options, async (engine) => {
    const session = resolveSession(engine, name);
    const restored = await engine.run('restore', session.id);
    if (options.json) return printJson(restored);
    const resume = resumeLineOf(engine.context, { ...session, sourceGone: false }, process.platform);
    const lines = [
      ...restored.written.map((path) => `Restored ${path}`),
      ...restored.skipped.map((path) => `Left as it is, since it exists with other content: ${path}`),
      ...(restored.written.length === 0 ? ["The session's files are in place already."] : []),
      ...(restored.warning ? [restored.warning] : []),
      ...('line' in resume && session.cwd && !localFolder(session.cwd) ? [missingFolderNote(session.cwd)] : []),
      ...('line' in resume ? [`${restored.lacksBase ? 'To try all the same' : 'Resume it with'}: ${resume.line}`] : []),
    ];
    return print(...lines.map((line) => paint(line)));
  });
}
