import { sessionIdOf } from '../../main/index/session-id.ts';
import { id, meta, paginated, prompt, reply, rolloutPath } from '../harnesses/codex-lines.ts';
import { put, scratch } from '../support/scratch.ts';

/** Codex threads: `twig` points at `fork`, and that at `parent`. `copier` holds a copy of `original`. */
export function forkedHome() {
  const home = scratch();
  const [ids, paths] = [{}, {}];
  const exchange = (text) => [...prompt(text), ...reply('Done.')];
  const add = (name, n, fields, lines, first) => {
    ids[name] = sessionIdOf('codex', id(n));
    paths[name] = put(rolloutPath(home, id(n)), paginated([meta({ id: id(n), ...fields }), lines], first));
  };
  const pointingAt = (n, end) => ({
    forked_from_id: id(n),
    history_base: { thread_id: id(n), end_ordinal_exclusive: end },
  });
  add('parent', 1, {}, exchange('Chart the tides'));
  add('fork', 2, pointingAt(1, 5), exchange('Add the winds'), 5);
  add('twig', 3, pointingAt(2, 10), exchange('Add the moon'), 10);
  add('original', 4, {}, exchange('Draw the coast'));
  add('copier', 5, { forked_from_id: id(4) }, [...exchange('Draw the coast'), ...exchange('Add the reefs')]);
  return { home, ids, paths };
}
