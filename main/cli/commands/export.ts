import { open, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { codeOf, UserError } from '../../../shared/errors.ts';
import { EXPORT_EXTENSIONS, EXPORT_FORMATS, type ExportFormat } from '../../../shared/export.ts';
import { plural } from '../../../shared/format.ts';
import { startExport } from '../../engine/export.ts';
import { causeOfWriteFailure } from '../../stores/failures.ts';
import { resolveSession, withEngine } from '../engine.ts';
import { type GlobalOptions, outputFile } from '../options.ts';
import { warn, write } from '../output.ts';
import { warnOfShortCopy } from '../short-copy-note.ts';
import { warnOfShrunkFiles } from '../shrunk-note.ts';

type Options = GlobalOptions & {
  readonly format?: ExportFormat;
  readonly out?: string;
  readonly redact: boolean;
  readonly anonymise?: boolean;
};

function formatOf({ format, json, out = '' }: Options): ExportFormat {
  const byName = EXPORT_FORMATS.find((one) => EXPORT_EXTENSIONS[one] === extname(out).toLowerCase());
  return format ?? (json ? 'json' : (byName ?? 'markdown'));
}

/** Half an export would pass for the whole, so a failure leaves no file. */
async function saveAsNew(path: string, parts: AsyncIterable<string>): Promise<void> {
  const file = await open(path, 'wx', 0o600).catch((error: unknown) => {
    const exists = `${path} exists and is left as it is. Choose another name.`;
    throw new UserError(codeOf(error) === 'EEXIST' ? exists : `Cannot write ${path}: ${causeOfWriteFailure(error)}.`);
  });
  try {
    for await (const part of parts) await file.appendFile(part);
    await file.close();
  } catch (error) {
    await file.close();
    await rm(path, { force: true });
    throw new UserError(`Cannot write ${path}: ${causeOfWriteFailure(error)}.`);
  }
}

export function run(options: Options, name: string): Promise<void> {
  return withEngine(options, async (engine) => {
    warnOfShrunkFiles(engine.context);
    const { redact, anonymise = false } = options;
    const out = outputFile(options.out);
    const choices = { format: formatOf(options), redact, anonymise };
    const session = resolveSession(engine, name);
    warnOfShortCopy(session);
    const { secrets, parts } = await startExport(engine, session.id, choices);
    if (out === undefined) for await (const part of parts) await write(part);
    else await saveAsNew(out, parts);
    const redaction = redact ? `${plural(secrets, 'secret')} redacted.` : 'Secrets were not redacted.';
    const isMisnamed = out !== undefined && extname(out).toLowerCase() !== EXPORT_EXTENSIONS[choices.format];
    warn(
      out === undefined
        ? redaction
        : `Saved as ${out}${isMisnamed ? `, in the format ${choices.format}` : ''}. ${redaction}`,
    );
  });
}
