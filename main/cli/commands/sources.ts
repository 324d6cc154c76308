import { resolve } from 'node:path';
import { plural } from '../../../shared/format.ts';
import { addPath, removePath, switchHarness } from '../../engine/source-settings.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { sessionsUnder } from '../../index/query/sessions.ts';
import { locationsOf, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print } from '../output.ts';

export async function run(options: GlobalOptions, action: string, what: string): Promise<void> {
  const locations = await locationsOf(options);
  if (action === 'add') {
    const path = addPath(locations, resolve(what));
    return withEngine(options, ({ context }) =>
      print(paint(`Added ${path}: ${plural(sessionsUnder(context.index, path).length, 'session')}.`)),
    );
  }
  if (action === 'remove') {
    removePath(locations, resolve(what));
    return print(paint(`${resolve(what)} is no longer read.`));
  }
  switchHarness(locations, what, action === 'enable');
  return print(`${harnessNamed(what).name} is switched ${action === 'enable' ? 'on' : 'off'}.`);
}
