import { serveWindow } from '../../api/serve.ts';
import { resolveLocations } from '../../engine/locations.ts';
import { Workspace } from '../../engine/workspace.ts';
import type { GlobalOptions } from '../options.ts';
import { print, warn } from '../output.ts';

export async function run(options: GlobalOptions & { readonly port?: number }): Promise<void> {
  const workspace = await Workspace.open(resolveLocations(options, process.env), options.demo === true);
  try {
    const server = await serveWindow(workspace, options.port ?? 0);
    const interrupted = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
    warn('Open this address in a browser. Press Ctrl+C to stop.');
    await print(server.address);
    await interrupted;
    server.close();
  } finally {
    await workspace.close();
  }
}
