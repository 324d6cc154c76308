import { zValidator } from '@hono/zod-validator';
import type { ValidationTargets } from 'hono';
import type { $ZodType } from 'zod/v4/core';
import { UserError } from '../../shared/errors.ts';
import type { Engine } from '../engine/engine.ts';
import type { Workspace } from '../engine/workspace.ts';

/** What only a desktop shell can do. A browser has none of it, and the window then does without. */
export interface NativeActs {
  /** Null when the user cancels. */
  pickPath(kind: 'folder' | 'file'): Promise<string | null>;
  revealPath(path: string): void;
}

export interface ApiEnv {
  Variables: {
    readonly workspace: Workspace;
    readonly engine: Engine;
    readonly native: NativeActs | undefined;
  };
}

/** Validates one part of a request. A misfit is refused like any other wrong input. */
export function checked<Target extends keyof ValidationTargets, Schema extends $ZodType>(
  target: Target,
  schema: Schema,
) {
  return zValidator(target, schema, (result): void => {
    if (result.success) return;
    throw new UserError(result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '));
  });
}
