import type { Context, Next } from 'hono';
import { UserError } from '../../shared/errors.ts';
import { holdsMask } from '../../shared/redaction.ts';
import type { ApiEnv } from './environment.ts';

/** It holds no session text, and must not wait for a thread. */
const STATUS_PATH = '/api/status';

/** Masks secrets in every JSON and text answer while the setting is on, so that no view has to think of it. */
export async function maskSecrets(c: Context<ApiEnv>, next: Next): Promise<void> {
  if (c.req.path === STATUS_PATH) return next();
  const { engine } = c.var;
  const isOn = (): boolean => engine.context.settings().maskSecrets;
  if (c.req.method !== 'GET' && isOn() && holdsMask(await c.req.raw.clone().text())) {
    throw new UserError('This holds a masked secret, and would be saved with the mask. Switch masking off first.');
  }
  await next();
  const type = c.res.headers.get('Content-Type') ?? '';
  const isJson = type.startsWith('application/json');
  if (!(isJson || type.startsWith('text/')) || !isOn()) return;
  const { status } = c.res;
  const masked = await engine.run('maskBody', { body: await c.res.text(), isJson });
  // Cleared first, or the old answer's headers, its length among them, would be carried over.
  c.res = undefined;
  c.res = new Response(masked, { status, headers: { 'Content-Type': type } });
}
