import { createStore } from './store.ts';

const TICK_MS = 20_000;
const now = createStore(Date.now());
setInterval(() => now.set(Date.now()), TICK_MS);

/** The present, to within a tick, for labels such as "now" and "Today". */
export const useNow = now.use;
