import { resolveLocations } from '../../engine/locations.ts';
import { PathWatcher } from '../../engine/path-watcher.ts';
import { type Ending, Supervision } from '../../engine/service/supervision.ts';
import { Workspace } from '../../engine/workspace.ts';
import { settingsPath } from '../../user/settings-file.ts';
import type { GlobalOptions } from '../options.ts';
import { warn } from '../output.ts';
import { WatchLog } from '../watch-log.ts';

export async function run(options: GlobalOptions & { readonly supervised?: boolean }): Promise<void> {
  const own = resolveLocations(options, process.env);
  const workspace = await Workspace.open(own, options.demo === true, {
    occasion: 'asked',
    threading: 'when-worthwhile',
  });
  const { dataDir } = workspace.current.engine.context.locations;
  let supervision: Supervision | undefined;
  const ended = new Promise<Ending>((end) => {
    process.once('SIGINT', () => end('dismissed')).once('SIGTERM', () => end('dismissed'));
    if (options.supervised) supervision = new Supervision(dataDir, end);
  });
  const settings = new PathWatcher(settingsPath(dataDir), () => void workspace.current.follower.refresh());
  const log = new WatchLog(workspace, (failure) => supervision?.tell(failure));

  if ((await ended) === 'upgraded') {
    warn('Carryover was upgraded. Ending, so that the new build is started.');
    process.exitCode = 1;
  }
  log.stop();
  await Promise.all([settings.close(), workspace.close()]);
  await supervision?.close();
}
