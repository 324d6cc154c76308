import { existsSync, lstatSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { structuredPatch } from 'diff';
import { codeOf, messageOf, UsageError, UserError } from '../../../shared/errors.ts';
import type { HookAction, HookChange, HookStatus } from '../../../shared/hooks.ts';
import { redact } from '../../analysis/redaction/redact.ts';
import type { Harness } from '../../harnesses/harness.ts';
import type { CommandFor, HookDialect, HookTexts } from '../../harnesses/hooks.ts';
import { HARNESSES, harnessNamed } from '../../harnesses/registry.ts';
import { readRegularFile } from '../../stores/regular-file.ts';
import { Scanner } from '../../stores/scanner.ts';
import { replaceForeignFile } from '../../user/foreign-json.ts';
import { noteMadeFile, removeMadeFile, untouchedMadeFile, writeMadeFile } from '../../user/made-files.ts';
import type { Locations } from '../context.ts';
import { selfCommand, selfCommandLine } from '../self-command.ts';
import { hookTexts } from './hook-files.ts';

type Scope = { readonly locations: Locations };

function commandsOf(locations: Locations, harness: Harness): CommandFor {
  return (event) => {
    const self = selfCommand(locations, ['hook', harness.id, event]);
    const [posix, powershell] = [selfCommandLine(self, 'posix'), selfCommandLine(self, 'powershell')];
    return { ...self, posix, powershell, line: process.platform === 'win32' ? powershell : posix };
  };
}

function pathOf({ home, storeEnv }: Locations, { setup }: HookDialect): string {
  return setup.path({ home, env: storeEnv });
}

function readText(path: string): string {
  try {
    // Bytes that are no UTF-8 would be lost in writing the text back.
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readRegularFile(path));
  } catch (error) {
    const isMissing = codeOf(error) === 'ENOENT';
    if (isMissing && !lstatSync(path, { throwIfNoEntry: false })) return '';
    const cause = isMissing ? 'it is a link to a file that is not there' : messageOf(error);
    throw new UserError(`${path} cannot be read (${cause}), so it is left as it is.`);
  }
}

async function textsOf(
  locations: Locations,
  harness: Harness,
  dialect: HookDialect,
): Promise<HookTexts & { current: string }> {
  const path = pathOf(locations, dialect);
  const current = readText(path);
  return { current, ...(await hookTexts(dialect.setup, path, current, commandsOf(locations, harness))) };
}

async function statusOf(locations: Locations, harness: Harness, dialect: HookDialect): Promise<HookStatus> {
  const path = pathOf(locations, dialect);
  const roots = harness.roots({ home: locations.home, env: locations.storeEnv }, new Scanner());
  const found = [dirname(path), ...roots].some((folder) => existsSync(folder));
  const common = { harness: harness.id, name: harness.name, path, found, abilities: dialect.abilities };
  try {
    const { current, install, uninstall } = await textsOf(locations, harness, dialect);
    const state = current === install ? 'installed' : current === uninstall ? 'absent' : 'outdated';
    return { ...common, state, problem: null };
  } catch (error) {
    if (error instanceof UserError) return { ...common, state: 'unreadable', problem: error.message };
    throw error;
  }
}

export async function hookStatuses({ locations }: Scope): Promise<HookStatus[]> {
  const statuses = HARNESSES.map(async (harness) =>
    harness.hooks ? statusOf(locations, harness, await harness.hooks()) : [],
  );
  return (await Promise.all(statuses)).flat();
}

export interface HookRequest {
  readonly harness: string;
  readonly action: HookAction;
  /** Only says what would change. */
  readonly dryRun: boolean;
}

export async function changeHooks({ locations }: Scope, request: HookRequest): Promise<HookChange> {
  const harness = harnessNamed(request.harness);
  const dialect = await harness.hooks?.();
  if (!dialect)
    throw new UsageError(
      `${harness.name} has no hooks of its own here. \`carryover hooks status\` lists those that have.`,
    );
  const path = pathOf(locations, dialect);
  const { dataDir } = locations;
  const { current, [request.action]: edited } = await textsOf(locations, harness, dialect);
  const made = untouchedMadeFile(dataDir, path, current);
  const removed = request.action === 'uninstall' && current !== '' && (!!made || dialect.setup.kind === 'file');
  const wanted = removed ? '' : edited;
  let backup: string | null = null;
  if (wanted !== current && !request.dryRun) {
    if (made && removed) removeMadeFile(dataDir, path, made);
    else if (made || !existsSync(path)) writeMadeFile(dataDir, path, wanted, made);
    else {
      noteMadeFile(dataDir, path, undefined);
      backup = replaceForeignFile(path, wanted);
      if (removed) rmSync(path);
    }
  }
  const note = (request.action === 'install' && dialect.setup.note) || null;
  return { harness: harness.id, path, diff: diffOf(current, wanted), backup, removed, note };
}

/** The lines around a change can hold the user's keys. */
function diffOf(before: string, after: string): string {
  const { hunks } = structuredPatch('', '', redact(before).text, redact(after).text, '', '', { context: 2 });
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ])
    .join('\n');
}
