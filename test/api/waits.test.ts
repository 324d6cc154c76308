import { expect, test } from 'vitest';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { appOver } from '../support/session-api.ts';

test.each(['audit', 'timeline-notes'])(
  'the engine learns that %s is given up, by ticket or by abort',
  async (route) => {
    const { engine } = await indexHome(scratch());
    const signals = [];
    engine.run = (_name, _input, signal) => new Promise(() => signals.push(signal));
    const app = appOver(engine);
    const browser = new AbortController();
    void app.request(`/api/sessions/a/${route}?ticket=first`);
    void app.request(`/api/sessions/a/${route}?ticket=second`, { signal: browser.signal });
    await expect.poll(() => signals.length).toBe(2);
    await app.request('/api/waits/first', { method: 'DELETE' });
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
    browser.abort();
    expect(signals[1].aborted).toBe(true);
  },
);
