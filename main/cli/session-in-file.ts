import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { getSession, type IndexedSession, sessionsUnder } from '../index/query/sessions.ts';
import type { Database } from '../stores/sqlite.ts';

/** The session of a transcript that is named by its path. Undefined when the name is that of no file. */
export function sessionInFile(index: Database, name: string): IndexedSession | undefined {
  if (!/[\\/.]/.test(name) || !existsSync(name) || !statSync(name).isFile()) return undefined;
  const all = sessionsUnder(index, resolve(name)).map((id) => getSession(index, id));
  const main = all.filter(({ relation }) => relation !== 'subagent' && relation !== 'version');
  if (main.length > 1)
    throw new UserError(`${name} holds ${plural(main.length, 'session')}. \`carryover list\` shows their ids.`);
  const session = main[0] ?? all[0];
  if (!session) throw new UserError(`No session is read from ${name}. \`carryover sources add\` adds a file.`);
  return session;
}
