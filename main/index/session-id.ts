import { createHash } from 'node:crypto';

/** Users' stars and archives refer to these ids, so the recipe can never change. */
export function sessionIdOf(family: string, key: string): string {
  return createHash('sha256').update(`${family}\0${key}`).digest('hex').slice(0, 16);
}
