import { writeFileSync } from 'node:fs';
import { codeOf, UserError } from '../../../shared/errors.ts';
import { comparisonMarkdown, matrixMarkdown } from '../../../shared/matrix-markdown.ts';
import { RULES_STAGE } from '../../engine/stages.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { causeOfWriteFailure } from '../../stores/failures.ts';
import { withEngine, withProgress } from '../engine.ts';
import { type GlobalOptions, outputFile } from '../options.ts';
import { toJson, warn, write } from '../output.ts';

type Options = GlobalOptions & {
  readonly harness?: string;
  readonly compare?: readonly string[];
  readonly out?: string;
  readonly force?: boolean;
};

export function run(options: Options): Promise<void> {
  const ids = (options.compare ?? (options.harness ? [options.harness] : undefined))?.map(
    (name) => harnessNamed(name).id,
  );
  return withEngine(options, async (engine) => {
    await withProgress(engine, () => engine.indexer.runStages([RULES_STAGE]));
    const all = (await engine.run('matrix', null)).harnesses;
    const harnesses = ids?.flatMap((id) => all.filter((entry) => entry.id === id)) ?? all;
    const markdown = options.compare ? comparisonMarkdown : matrixMarkdown;
    const text = options.json ? `${toJson({ harnesses }, 2)}\n` : markdown(harnesses);
    const out = outputFile(options.out);
    if (out === undefined) await write(text);
    else save(out, text, options.force === true);
  });
}

function save(path: string, text: string, replace: boolean): void {
  try {
    writeFileSync(path, text, { flag: replace ? 'w' : 'wx' });
  } catch (error) {
    const cause =
      codeOf(error) === 'EEXIST' ? 'it exists already. Add --force to replace it' : causeOfWriteFailure(error);
    throw new UserError(`Cannot write ${path}: ${cause}.`, { cause: error });
  }
  warn(`Wrote ${path}.`);
}
