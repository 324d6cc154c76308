import { mask, maskJson } from '../../analysis/redaction/mask.ts';
import type { Context } from '../context.ts';

export function maskBody(_context: Context, { body, isJson }: { body: string; isJson: boolean }): string {
  return isJson ? maskJson(body) : mask(body);
}
