import { createStore } from '../ui/store.ts';

/** Every view has an address in the hash, such as `#/session/ID/timeline?event=12&harness=codex`. */
export interface Address {
  readonly path: readonly string[];
  readonly params: Params;
}

export type Params = Readonly<Record<string, string | undefined>>;

/** These describe the session list, and stay as the user moves between sessions and tabs. */
const LIST_PARAMS = [
  'harness',
  'project',
  'model',
  'since',
  'until',
  'order',
  'starred',
  'lostRules',
  'recovered',
  'q',
];

function parse(hash: string): Address {
  const [path = '', query] = hash.replace(/^#/, '').split('?');
  return { path: path.split('/').filter(Boolean), params: Object.fromEntries(new URLSearchParams(query)) };
}

const address = createStore(parse(location.hash));
/** What `navigate` has set already, and need not be drawn a second time. */
let navigatedTo: string | undefined;
addEventListener('hashchange', () => {
  if (location.hash !== navigatedTo) address.set(parse(location.hash));
  navigatedTo = undefined;
});

export const useAddress = address.use;

/** Calls `visit` with the present address, and with each new one before it is drawn. */
export function followAddress(visit: (current: Address) => void): void {
  visit(address.get());
  address.subscribe(() => visit(address.get()));
}

export function href(path: readonly string[], params: Params = {}): string {
  const entries = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#/${path.join('/')}${entries.length > 0 ? `?${new URLSearchParams(entries)}` : ''}`;
}

export function listParams(params: Params = address.get().params): Params {
  return Object.fromEntries(LIST_PARAMS.flatMap((name) => (params[name] ? [[name, params[name]]] : [])));
}

export function sessionHref(id: string, tab = 'timeline', params: Params = {}): string {
  return href(['session', id, tab], { ...listParams(), ...params });
}

/** `field` and `part` open a long text at that part. A new `visit` goes to the same event again. */
export function eventHref(
  id: string,
  seq: number,
  more: { field?: string; part?: string; visit?: string } = {},
): string {
  return sessionHref(id, 'timeline', { event: String(seq), ...more });
}

/** `replace` is for small steps that Back should not retrace. */
export function navigate(to: string, { replace = false } = {}): void {
  if (replace) location.replace(to);
  else location.assign(to);
  // At once, so that a controlled input keeps its caret.
  navigatedTo = to;
  address.set(parse(to));
}

export function changeParams(params: Params, options?: { replace?: boolean }): void {
  const current = address.get();
  navigate(href(current.path, { ...current.params, ...params }), options);
}
