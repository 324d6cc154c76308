import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { timingSafeEqual } from 'hono/utils/buffer';
import { codeOf, UserError } from '../../shared/errors.ts';
import type { Workspace } from '../engine/workspace.ts';
import { createApp } from './app.ts';

const LOOPBACK = '127.0.0.1';
/** Any port, since a tunnel can forward from another. Any other name is DNS rebinding. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1])(:\d+)?$/;

export interface WindowServer {
  /** With the token. */
  readonly address: string;
  close(): void;
}

/**
 * Serves the window on the loopback interface. The token is the first step of every path, not a cookie: a browser
 * would send a cookie to every other server on this machine too.
 */
export async function serveWindow(workspace: Workspace, port: number): Promise<WindowServer> {
  const token = randomBytes(24).toString('base64url');
  const app = createApp(workspace);
  const guarded = new Hono().all('*', async (c) => {
    const host = c.req.header('Host') ?? '';
    const origin = c.req.header('Origin');
    if (!LOCAL_HOST.test(host)) return c.text('Wrong Host.', 403);
    if (origin !== undefined && origin !== `http://${host}`) return c.text('Wrong Origin.', 403);
    const url = new URL(c.req.url);
    if (!(await timingSafeEqual(url.pathname.split('/')[1] ?? '', token))) {
      return c.text('Wrong token. Open the address that `carryover serve` printed.', 401);
    }
    if (url.pathname === `/${token}`) return c.redirect(`/${token}/`);
    url.pathname = url.pathname.slice(token.length + 1);
    return app.fetch(new Request(url, c.req.raw));
  });
  const server = createServer(getRequestListener(guarded.fetch)).listen(port, LOOPBACK);
  await once(server, 'listening').catch((error: unknown) => {
    throw codeOf(error) === 'EADDRINUSE' ? new UserError(`Port ${port} is in use. Choose another with --port.`) : error;
  });
  return {
    address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`,
    close: () => server.close().closeAllConnections(),
  };
}
