import { join } from 'node:path';
import type { Baton, BatonRequest, SavedBaton } from '../../../shared/baton.ts';
import { receiptLine, rulesWarning } from '../../../shared/baton-wording.ts';
import { targetNamed } from '../../baton/targets.ts';
import type { Engine } from '../../engine/engine.ts';
import { startWithBaton } from '../../engine/hand-over.ts';
import { copyToClipboard } from '../clipboard.ts';
import { resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { printJson, warn, withIsoTimes, write } from '../output.ts';
import { warnOfShortCopy } from '../short-copy-note.ts';
import { warnOfShrunkFiles } from '../shrunk-note.ts';

type Options = GlobalOptions & {
  readonly budget?: number;
  readonly to?: string;
  readonly write?: boolean;
  readonly copy?: boolean;
  readonly start?: boolean;
};

async function make(
  engine: Engine,
  request: BatonRequest,
  options: Options,
): Promise<{ baton: Baton; saved?: SavedBaton }> {
  if (options.start) return startWithBaton(engine, request, process);
  return options.write ? engine.run('saveBaton', request) : { baton: await engine.run('baton', request) };
}

export function run(options: Options, name: string): Promise<void> {
  // Refuses an unknown target before any store is read.
  targetNamed(options.to);
  return withEngine(options, async (engine) => {
    warnOfShrunkFiles(engine.context);
    const session = resolveSession(engine, name);
    warnOfShortCopy(session);
    const request = { id: session.id, budget: options.budget, to: options.to };
    const { baton, saved } = await make(engine, request, options);
    await (options.json
      ? printJson(withIsoTimes({ ...baton, saved, copyEndsEarly: session.copyEndsEarly }))
      : write(baton.markdown));
    const notes = [
      process.stderr.isTTY && receiptLine(baton.receipt),
      rulesWarning(baton.receipt),
      ...(saved ? [`Saved as ${join(saved.folder, saved.latestPath ?? saved.ownPath)}`, ...saved.warnings] : []),
    ];
    for (const note of notes) if (note) warn(note);
    if (options.copy) {
      copyToClipboard(baton.markdown, process);
      warn('Copied to the clipboard.');
    }
  });
}
