/** A failure whose message is written for the user and needs no stack trace. */
export class UserError extends Error {
  override readonly name: string = 'UserError';
}

export class NotFoundError extends UserError {
  override readonly name: string = 'NotFoundError';
}

/** What was asked for is wrong whatever is on this machine. */
export class UsageError extends UserError {
  override readonly name: string = 'UsageError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Closes a switch over a union: a new member stops the build here. */
export function unreachable(value: never): never {
  throw new Error(`Unhandled case: ${JSON.stringify(value)}`);
}
