import { readFile } from 'node:fs/promises';
import { getMimeType } from 'hono/utils/mime';
import { NotFoundError } from '../../shared/errors.ts';

/** Relative to the built chunk in `dist/main/`. */
const WINDOW_FOLDER = new URL('../window/', import.meta.url);
const BUILT_FILE = /^\/(assets\/)?[\w-]+(\.[\w-]+)+$/;

export async function windowFile(path: string): Promise<Response> {
  const name = path === '/' ? '/index.html' : path;
  const bytes = BUILT_FILE.test(name) && (await readFile(new URL(`.${name}`, WINDOW_FOLDER)).catch(() => undefined));
  if (!bytes) throw new NotFoundError(`There is nothing at ${path}.`);
  const headers = new Headers({ 'Content-Type': getMimeType(name) ?? 'text/plain' });
  // An asset is named after its content. Unless it may keep the icon, a browser fetches that at every change of address.
  if (name.startsWith('/assets/')) headers.set('Cache-Control', 'private, max-age=86400, immutable');
  return new Response(new Uint8Array(bytes), { headers });
}
