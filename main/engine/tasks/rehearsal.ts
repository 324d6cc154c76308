import type { Context } from '../context.ts';
import { search } from './search.ts';
import { detail, page } from './sessions.ts';
import { opening } from './timeline.ts';

/** Opens the newest session and searches for its title, so that the user's first click finds the code loaded and compiled. */
export async function rehearse(context: Context, _input: null): Promise<void> {
  const [session] = page(context, { order: 'updated', offset: 0, limit: 1 }).rows;
  if (!session) return;
  const { id, title } = session;
  detail(context, id);
  opening(context, id);
  // Quoted, it is one phrase with few hits, whatever signs it holds.
  await search(context, { query: `"${title.replaceAll('"', ' ')}"`, limit: 5, hitsPerSession: 3 });
}
