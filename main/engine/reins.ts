import { UserError } from '../../shared/errors.ts';

/** A switch that other threads see while they are busy, which a message would not reach. */
export type Flag = Int32Array<SharedArrayBuffer>;

/** How an analysis on another thread is held back. */
export interface Reins {
  /** It waits while this is up. */
  readonly hold?: Flag;
  /** It ends once this is up. */
  readonly stop?: Flag;
}

export function newFlag(): Flag {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

export function setFlag(flag: Flag, isUp: boolean): void {
  Atomics.store(flag, 0, Number(isUp));
  Atomics.notify(flag, 0);
}

export function obey({ hold, stop }: Reins): void {
  if (hold) Atomics.wait(hold, 0, 1);
  if (stop && Atomics.load(stop, 0) === 1) throw new UserError('This analysis was ended, since nothing waits for it.');
}

/** Long enough for the window to draw an answer. */
const RIGHT_OF_WAY_MS = 250;

/** Keeps the processor for the user's clicks. A low priority cannot: only Linux gives a thread one, and only within its own app. */
export class RightOfWay {
  readonly flag: Flag = newFlag();
  private timer: NodeJS.Timeout | undefined;

  claim(): void {
    setFlag(this.flag, true);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => setFlag(this.flag, false), RIGHT_OF_WAY_MS);
  }
}
