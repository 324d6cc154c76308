import { refuseIfTakenOver } from '../index/database.ts';
import { REPLACED } from '../user/own-database.ts';
import type { Context } from './context.ts';

/** Work that can take over 10 ms, and so runs on a worker thread behind the window. Each loads when first used. */
const TASKS = {
  plan: async () => (await import('./tasks/plan.ts')).plan,
  planChanges: async () => (await import('./tasks/plan.ts')).planChanges,
  indexSources: async () => (await import('./tasks/index-sources.ts')).indexSources,
  facets: async () => (await import('./tasks/sessions.ts')).facets,
  sessionPage: async () => (await import('./tasks/sessions.ts')).page,
  sessionDetail: async () => (await import('./tasks/sessions.ts')).detail,
  descendants: async () => (await import('./tasks/sessions.ts')).descendants,
  sourcesReport: async () => (await import('./tasks/sources.ts')).sourcesReport,
  archiveStep: async () => (await import('./archive/stage.ts')).archiveStep,
  archiveStatus: async () => (await import('./archive/status.ts')).archiveStatus,
  restore: async () => (await import('./archive/restore.ts')).restore,
  restoreObstacle: async () => (await import('./archive/restorable.ts')).restoreObstacle,
  planForgetting: async () => (await import('./archive/forget.ts')).planForgetting,
  forget: async () => (await import('./archive/forget.ts')).forget,
  expiries: async () => (await import('./archive/retention.ts')).expiries,
  raiseRetention: async () => (await import('./archive/retention.ts')).raiseRetention,
  rawRecord: async () => (await import('./tasks/records.ts')).rawRecord,
  image: async () => (await import('./tasks/records.ts')).image,
  usage: async () => (await import('./tasks/usage.ts')).usage,
  usageSessions: async () => (await import('./tasks/usage.ts')).usageSessions,
  usageOfSession: async () => (await import('./tasks/usage.ts')).usageOfSession,
  requests: async () => (await import('./tasks/usage.ts')).requests,
  outputCosts: async () => (await import('./tasks/usage.ts')).outputCosts,
  sessionStore: async () => (await import('./tasks/store.ts')).sessionStore,
  harnessStore: async () => (await import('./tasks/store.ts')).harnessStore,
  storedRecords: async () => (await import('./tasks/stored-records.ts')).storedRecords,
  modelPrices: async () => (await import('./tasks/prices.ts')).modelPrices,
  setPrice: async () => (await import('./tasks/prices.ts')).setPrice,
  audit: async () => (await import('./tasks/audit.ts')).audit,
  marks: async () => (await import('./tasks/audit.ts')).marks,
  timelineNotes: async () => (await import('./tasks/audit.ts')).timelineNotes,
  tallyStep: async () => (await import('./tasks/rule-tallies.ts')).tallyStep,
  tallySession: async () => (await import('./tasks/rule-tallies.ts')).tallySession,
  planPin: async () => (await import('./tasks/pin.ts')).planPin,
  pin: async () => (await import('./tasks/pin.ts')).pin,
  matrix: async () => (await import('./tasks/matrix.ts')).matrix,
  baton: async () => (await import('./tasks/baton.ts')).baton,
  batonWithLedger: async () => (await import('./tasks/baton.ts')).batonWithLedger,
  planRequest: async () => (await import('./tasks/requirements.ts')).planRequest,
  saveBaton: async () => (await import('./tasks/baton.ts')).saveBaton,
  searchStep: async () => (await import('./tasks/search.ts')).searchStep,
  search: async () => (await import('./tasks/search.ts')).search,
  find: async () => (await import('./tasks/search.ts')).find,
  checkpointStep: async () => (await import('./handoff/stage.ts')).checkpointStep,
  workList: async () => (await import('./handoff/work.ts')).workList,
  workOf: async () => (await import('./handoff/work.ts')).workOf,
  setWorkStatus: async () => (await import('./handoff/work.ts')).setWorkStatus,
  handOff: async () => (await import('./handoff/work.ts')).handOff,
  hookStatuses: async () => (await import('./handoff/install.ts')).hookStatuses,
  changeHooks: async () => (await import('./handoff/install.ts')).changeHooks,
  outline: async () => (await import('./tasks/timeline.ts')).outline,
  opening: async () => (await import('./tasks/timeline.ts')).opening,
  eventPage: async () => (await import('./tasks/timeline.ts')).eventPage,
  eventText: async () => (await import('./tasks/timeline.ts')).eventText,
  eventEdits: async () => (await import('./tasks/timeline.ts')).eventEdits,
  eventCopies: async () => (await import('./tasks/timeline.ts')).eventCopies,
  sessionFiles: async () => (await import('./tasks/files.ts')).sessionFiles,
  fileSteps: async () => (await import('./tasks/files.ts')).fileSteps,
  fileVersion: async () => (await import('./tasks/files.ts')).fileVersion,
  fileContent: async () => (await import('./tasks/files.ts')).fileContent,
  surveyExport: async () => (await import('./tasks/export.ts')).surveyExport,
  sessionHome: async () => (await import('./tasks/export.ts')).sessionHome,
  exportPart: async () => (await import('./tasks/export.ts')).exportPart,
  rehearse: async () => (await import('./tasks/rehearsal.ts')).rehearse,
  maskBody: async () => (await import('./tasks/mask.ts')).maskBody,
} satisfies Record<string, () => Promise<(context: Context, input: never) => unknown>>;

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

export interface Runner {
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>>;
}

function replacedDatabase(dataDir: string): Error {
  return Object.assign(new Error(`A database in ${dataDir} has just been replaced.`), { code: REPLACED });
}

/** Runs tasks on the calling thread. */
export function inlineRunner(context: Context): Runner {
  return {
    async run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
      const task = (await TASKS[name]()) as (context: Context, input: TaskInput<Name>) => TaskOutput<Name>;
      if (context.isOutdated) throw replacedDatabase(context.locations.dataDir);
      refuseIfTakenOver(context.index);
      return task(context, input);
    },
  };
}
