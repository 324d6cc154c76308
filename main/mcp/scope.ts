import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { NotFoundError } from '../../shared/errors.ts';
import { localFolder } from '../baton/tree/project-files.ts';
import { createProjectFinder } from '../index/projects.ts';
import { type IndexedSession, knownProjects, latestSessionsOf, sessionByPrefix } from '../index/query/sessions.ts';
import { isInside } from '../stores/paths.ts';
import type { Database } from '../stores/sqlite.ts';

/** What the user allowed on the command line. No argument of a tool adds to it. */
export interface Grant {
  readonly project: string | undefined;
  readonly startedIn: string;
  readonly allProjects: boolean;
}

const ROOTS_TIMEOUT_MS = 3000;

/** The folders that are open in the client, where it tells. */
export async function rootsOf(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  try {
    const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS });
    return roots.flatMap(({ uri }) => localFolder(fileURLToPath(uri)) ?? []);
  } catch {
    return [];
  }
}

/** A terminal agent starts its servers in the project; an editor may start them anywhere. */
export function workingFolder({ project, startedIn }: Grant, roots: readonly string[]): string {
  return project ?? (roots.some((root) => isInside(root, startedIn)) ? startedIn : (roots[0] ?? startedIn));
}

/** The sessions that an agent may see. */
export class Scope {
  /** Every path under which sessions have recorded the current project, as through a link. */
  readonly own: readonly string[];
  /** Null for every project. */
  readonly allowed: readonly string[] | null;
  private readonly index: Database;
  private readonly project: string;

  constructor(index: Database, where: { folder: string; home: string; allProjects: boolean }) {
    this.index = index;
    this.project = createProjectFinder(where.home)(where.folder);
    const real = localFolder(this.project) ?? this.project;
    this.own = knownProjects(index).filter((known) => localFolder(known) === real);
    this.allowed = where.allProjects ? null : this.own;
  }

  covers({ project }: Pick<IndexedSession, 'project'>): boolean {
    return this.allowed === null || (project !== null && this.allowed.includes(project));
  }

  /** `last` is the newest of the current project, however wide the scope. */
  session(name: string): IndexedSession {
    if (name === 'last') return this.newest();
    try {
      return sessionByPrefix(this.index, name, this.allowed);
    } catch (error) {
      if (!(error instanceof NotFoundError)) throw error;
      const where = this.allowed ? ' in this project' : '';
      throw new NotFoundError(`There is no session "${name}"${where}. list_sessions and search_sessions give the ids.`);
    }
  }

  /** Prefers one that `suits`, among the latest few. */
  newest(suits: (session: IndexedSession) => boolean = () => true): IndexedSession {
    const latest = latestSessionsOf(this.index, this.own, 5);
    const session = latest.find(suits) ?? latest[0];
    if (session) return session;
    throw new NotFoundError(this.noSessionsNote());
  }

  noSessionsNote(): string {
    return `No session has worked in ${this.project}. If that is the wrong folder, the user can add --project to the server's command.`;
  }
}
