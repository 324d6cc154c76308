import { type ArchiveStatus, describeDamaged, describeOverCap } from '../../shared/archive.ts';

/** For a user who has not yet said whether to keep copies. */
export function keepingNote(path: string): string {
  return `Copies of your sessions, with any secrets in them, are kept in ${path}. \`carryover archive on\` keeps doing so without this note; \`carryover archive off\` stops.`;
}

export const WHEN_COPIES_ARE_MADE =
  'Copies are made by `carryover index`, and while the window or `carryover watch` runs. `carryover service install` runs it from each login.';

/** What a command that has just archived must tell its user. */
export function archiveNotes({ path, settings, offByEnvironment, kept, overCap, damaged }: ArchiveStatus): string[] {
  if (offByEnvironment) return [];
  return [
    ...damaged.map(describeDamaged),
    settings.enabled === null && kept > 0 && keepingNote(path),
    settings.enabled !== false &&
      overCap > 0 &&
      `The archive has reached its cap of ${settings.maxGigabytes} GB, so ${describeOverCap(overCap)}. Raise the cap in Settings.`,
  ].filter((note) => note !== false);
}
