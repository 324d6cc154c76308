let pacer: (() => void) | undefined;

/** A long analysis calls this often. It runs without a break, so this is its thread's only way to hold it or end it. */
export function betweenSteps(): void {
  pacer?.();
}

export function setPacer(next: (() => void) | undefined): void {
  pacer = next;
}
