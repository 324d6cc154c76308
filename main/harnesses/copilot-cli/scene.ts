import type { RecordRef } from '../../../shared/records.ts';
import type { EventDraft, Output } from '../decoder.ts';
import type { Gathered, LogEvent } from './records.ts';
import type { Thread, Threads } from './threads.ts';

/** One event of the log, with all that its handler can need. */
export interface Scene extends LogEvent {
  readonly thread: Thread;
  readonly threads: Threads;
  readonly gathered: Gathered;
  readonly out: Output;
  readonly copied: boolean;
}

export type Handler = (scene: Scene) => void;

export function add(scene: Scene, event: EventDraft, key: string = scene.key, ref: RecordRef = scene.ref): void {
  scene.thread.session.add(key, { ...event, copied: scene.copied }, ref);
  scene.thread.sinceCompactionStart?.push(key);
}

export function notice(scene: Scene, label: string, text: unknown, isError?: boolean): void {
  if (typeof text === 'string' && text) add(scene, { kind: 'notice', label, text, at: scene.at, isError });
}
