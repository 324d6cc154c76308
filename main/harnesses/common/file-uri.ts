/** Editors name folders by URI. The store can come from another system, so Node's own conversions would not do. */

const URI = /^(file|vscode-remote):\/\/([^/]*)(\/.*)$/;

/** The path as its own system spells it. A remote folder has the path that it has on its host. */
export function pathOfUri(uri: unknown): string | undefined {
  const [, scheme, host, escaped] = (typeof uri === 'string' && URI.exec(uri)) || [];
  if (escaped === undefined) return undefined;
  const path = unescaped(escaped);
  if (/^\/[a-z]:(\/|$)/i.test(path)) return path.slice(1).replaceAll('/', '\\');
  const isShare = scheme === 'file' && host && host !== 'localhost';
  return isShare ? `//${unescaped(host)}${path}`.replaceAll('/', '\\') : path;
}

export function uriOfPath(path: string): string {
  return `file:///${path.replace(/^\//, '').split(/[\\/]/).map(encodeURIComponent).join('/')}`;
}

/** Some writers leave a `%` unescaped. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
