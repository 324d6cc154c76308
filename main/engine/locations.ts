import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { defaultDataDir } from '../user/data-folder.ts';
import type { Locations } from './context.ts';

export interface LocationFlags {
  readonly home?: string;
  readonly dataDir?: string;
}

export function resolveLocations(flags: LocationFlags, env: NodeJS.ProcessEnv): Locations {
  if (flags.home !== undefined && !(existsSync(flags.home) && statSync(flags.home).isDirectory())) {
    throw new UserError(`--home ${flags.home} is not a folder.`);
  }
  return {
    home: resolve(flags.home ?? homedir()),
    dataDir: resolve(flags.dataDir || env.CARRYOVER_DATA_DIR || defaultDataDir(homedir(), env, process.platform)),
    storeEnv: flags.home === undefined ? { ...env } : {},
    archiveOff: /^(off|0|false|no)$/i.test(env.CARRYOVER_ARCHIVE ?? ''),
  };
}
