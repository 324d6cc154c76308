export const SERVICE_ACTIONS = ['install', 'status', 'stop', 'restart', 'uninstall'] as const;
export type ServiceAction = (typeof SERVICE_ACTIONS)[number];

export interface ServiceStatus {
  readonly manager: 'systemd' | 'launchd' | 'Task Scheduler';
  /** `unavailable`: it is not installed, and this system lacks the manager. `unknown`: the manager did not answer. */
  readonly state: 'running' | 'stopped' | 'not-installed' | 'unavailable' | 'unknown';
  /** The file that describes the service to its manager. */
  readonly definition: string;
  /** The file runs another copy of Carryover, or other folders, than `install` would now write. */
  readonly definitionDiffers: boolean;
  /** `build` and `startedAt` are null where the process has not reported to this data folder. */
  readonly process: { readonly pid: number; readonly build: string | null; readonly startedAt: string | null } | null;
  /** Of the copy that was asked. */
  readonly build: string;
  /** Why the manager did not answer, or why the service's last pass stopped. */
  readonly failure: string | null;
  /** Where its messages go. */
  readonly log: string | null;
}

/** `install` would replace or restart it. */
export function isOutdated({ definitionDiffers, process, build }: ServiceStatus): boolean {
  return definitionDiffers || (process !== null && process.build !== build);
}
