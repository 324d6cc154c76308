export const SCHEME = 'carryover';
export const ORIGIN = `${SCHEME}://app`;

/** `initiatorOrigin` is absent for what Electron itself asks for, and a page cannot forge it. */
export function isOwnRequest(request: Request & { readonly initiatorOrigin?: string }): boolean {
  return request.url.startsWith(`${ORIGIN}/`) && (request.initiatorOrigin ?? ORIGIN) === ORIGIN;
}

/** The window shows one page. Its views differ only in the hash. */
export function isOwnPage(url: string): boolean {
  return url === `${ORIGIN}/` || url.startsWith(`${ORIGIN}/#`);
}

/** Other schemes can start programs, and a link comes from a session's text. */
export function isWebLink(url: string): boolean {
  return URL.canParse(url) && ['http:', 'https:'].includes(new URL(url).protocol);
}
