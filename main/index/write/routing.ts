import type { SessionFacts } from '../../../shared/sessions.ts';

/** Where a decoder's session goes in the index: under which key, with which facts overruled, or nowhere. */
export type Route = { readonly key: string; readonly facts?: SessionFacts } | 'forgotten' | 'unwanted';
export type Router = (sessionKey: string) => Route;

export function earlierKey(sessionKey: string, version: number): string {
  return `${sessionKey}@${version}`;
}

/**
 * Makes an earlier version a session under the version that followed it. What the two share is then inherited, so
 * each request still counts once, and what the rewrite took away stands out.
 */
export function earlierRoute(sessionKey: string, version: number, nextVersion: number | undefined): Route {
  const parent = nextVersion === undefined ? sessionKey : earlierKey(sessionKey, nextVersion);
  return {
    key: earlierKey(sessionKey, version),
    facts: {
      parent: { key: parent, relation: 'version' },
      nativeId: undefined,
      base: undefined,
      rateLimit: null,
    },
  };
}
