import type { Locations } from '../engine/context.ts';
import { Engine } from '../engine/engine.ts';
import { repairOrThrow } from '../engine/repair.ts';
import type { HeldBaton } from './batons.ts';
import { type Grant, Scope, workingFolder } from './scope.ts';

export interface History {
  readonly engine: Engine;
  readonly scope: Scope;
}

/** What the tools share for as long as one client is connected. Nothing is opened until a tool needs it. */
export class Connection {
  /** The batons that this client was given, latest first. None of them is written to the project. */
  served: readonly HeldBaton[] = [];
  readonly locations: Locations;
  private readonly grant: Grant;
  private readonly roots: () => Promise<string[]>;
  private engine: Engine | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(locations: Locations, grant: Grant, roots: () => Promise<string[]>) {
    this.locations = locations;
    this.grant = grant;
    this.roots = roots;
  }

  /** Where the agent works. */
  async folder(): Promise<string> {
    return workingFolder(this.grant, this.grant.project ? [] : await this.roots());
  }

  /** The index, brought up to date, and the part of it that the agent may see. */
  async history(): Promise<History> {
    this.engine ??= new Engine(this.locations, 'when-worthwhile');
    const { engine, grant, locations } = this;
    const [folder] = await Promise.all([this.folder(), engine.indexer.refresh()]);
    const where = { folder, home: locations.home, allProjects: grant.allProjects };
    return { engine, scope: new Scope(engine.context.index, where) };
  }

  /** One call at a time, so that none reads a session that another is indexing afresh. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work).catch((error: unknown) => this.repair(error).then(work));
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Answers the calls that have already come. */
  async close(): Promise<void> {
    // The last of them may still be on its way through the SDK.
    await new Promise((resolve) => setImmediate(resolve));
    await this.inTurn(async () => this.engine?.close());
  }

  /** Passes on every fault but a database that is damaged or has been replaced. */
  private async repair(error: unknown): Promise<void> {
    if (!this.engine) throw error;
    await repairOrThrow(this.engine, error);
    this.engine = undefined;
  }
}
