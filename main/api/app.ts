import { Hono } from 'hono';
import { codeOf, messageOf, NotFoundError, UserError } from '../../shared/errors.ts';
import { withStateBlamed } from '../engine/repair.ts';
import type { Workspace } from '../engine/workspace.ts';
import type { ApiEnv, NativeActs } from './environment.ts';
import { maskSecrets } from './masking.ts';
import { routes } from './routes.ts';
import { windowFile } from './window-files.ts';

/** Nothing loads from outside, and no text from a session can run. Libraries position things with inline styles. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** The API and the window's files as one `Request → Response` function, for either host to mount. */
export function createApp(workspace: Workspace, native?: NativeActs): Hono<ApiEnv> {
  return new Hono<ApiEnv>()
    .use(async (c, next) => {
      await workspace.ready();
      c.set('workspace', workspace);
      c.set('engine', workspace.current.engine);
      c.set('native', native);
      await next();
      c.header('Content-Security-Policy', CONTENT_SECURITY_POLICY);
      c.header('X-Content-Type-Options', 'nosniff');
      c.header('Referrer-Policy', 'no-referrer');
      if (!c.res.headers.has('Cache-Control')) c.header('Cache-Control', 'no-store');
    })
    .use('/api/*', maskSecrets)
    .route('/api', routes)
    .get('*', (c) => windowFile(c.req.path))
    .onError((thrown, c) => {
      const error = withStateBlamed(thrown, workspace.current.engine.context.locations.dataDir);
      if (error instanceof UserError)
        return c.json({ error: error.message }, error instanceof NotFoundError ? 404 : 400);
      workspace.noteFailure(error);
      if (!codeOf(error)) console.error(error);
      return c.json({ error: messageOf(error) }, 500);
    });
}
