import { calcPrice, waitForUpdate } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { priceTable } from '../../main/analysis/price-table.ts';
import { Pricer } from '../../main/analysis/prices.ts';

const MARCH = Date.UTC(2026, 2, 2, 9);
const request = (model, tokens, at = MARCH) => ({
  model,
  at,
  input: 0,
  output: 0,
  cacheRead: 0,
  cacheWrite: 0,
  ...tokens,
});
const pricer = new Pricer();

test('the installed table has a date: add its release day to RELEASED on an upgrade', () => {
  expect(priceTable().date).toMatch(/^\d{4}-\d{2}-\d{2}$/);
});

test("costs what the library says, for its makers' models at any size and time", async () => {
  const makers = ['anthropic', 'openai', 'google', 'deepseek', 'moonshotai', 'x-ai'];
  const models = (await waitForUpdate())
    .filter(({ id }) => makers.includes(id))
    .flatMap((provider) => provider.models.map(({ id }) => id))
    .filter((id) => /^(claude|gpt-[45]|gemini-[23]|deepseek|kimi|grok-\d)/.test(id))
    .filter((id) => !/image|audio|tts|live|realtime|transcribe|search/.test(id) && calcPrice({}, id));
  expect(models.length).toBeGreaterThan(80);
  const count = fc.oneof(fc.nat(400_000), fc.constantFrom(0, 200_000, 272_000));
  const counts = fc.record({ input: count, output: count, cacheRead: count, short: count, long: count });
  const time = fc.integer({ min: Date.UTC(2025, 0), max: Date.UTC(2027, 5) });
  for (const model of models) {
    const agrees = ({ short, long, ...tokens }, at) => {
      const usage = {
        input_tokens: tokens.input + tokens.cacheRead + short + long,
        output_tokens: tokens.output,
        cache_read_tokens: tokens.cacheRead,
        cache_write_tokens: short + long,
        cache_write_1h_tokens: long,
      };
      const ours = pricer.cost(request(model, { ...tokens, cacheWrite: short + long, cacheWrite1h: long }, at));
      expect(ours, model).toBeCloseTo(calcPrice(usage, model, { timestamp: new Date(at) }).total_price, 8);
    };
    fc.assert(fc.property(counts, time, agrees), { numRuns: 25 });
  }
});

test('a cache write costs more when it lives for an hour', () => {
  const million = { cacheWrite: 1e6, scope: 'total' };
  expect(pricer.cost(request('claude-sonnet-4-5', million))).toBe(3.75);
  expect(pricer.cost(request('claude-sonnet-4-5', { ...million, cacheWrite1h: 1e6 }))).toBe(6);
});

test('one request past the long-context line takes the higher tier, and a sum of requests does not', () => {
  const cost = (more) => pricer.cost(request('claude-sonnet-4-5', { input: 300_000, ...more }));
  expect([cost(), cost({ scope: 'side' }), cost({ scope: 'total' }), cost({ running: true })]).toEqual([
    1.8, 1.8, 0.9, 0.9,
  ]);
});

test('each request takes the rate of its own date', () => {
  const cost = (at) => pricer.cost(request('o3', { input: 1e6 }, at));
  expect([cost(Date.UTC(2025, 5, 9, 23, 59)), cost(Date.UTC(2025, 5, 10))]).toEqual([10, 2]);
});

describe('names', () => {
  test.each([
    ['claude-sonnet-4-5-20250929', 'claude-sonnet-4-5'],
    ['claude-sonnet-4-20250514', 'claude-sonnet-4-0'],
    ['claude-opus-4-6[1m]', 'claude-opus-4-6'],
    ['claude-sonnet-4-5@20250929', 'claude-sonnet-4-5'],
    ['claude-3-5-sonnet-v2@20241022', 'claude-3-5-sonnet'],
    ['claude-4.5-sonnet-thinking', 'claude-sonnet-4-5'],
    ['openrouter/anthropic/claude-sonnet-4.5', 'claude-sonnet-4-5'],
    ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'regional.anthropic.claude-sonnet-4-5-20250929-v1:0'],
    ['Claude Sonnet 4.6 (Thinking)', 'claude-sonnet-4-6'],
    ['gpt-5.2-codex', 'gpt-5.2'],
    ['gpt-5-high', 'gpt-5'],
    ['models/gemini-2.5-pro', 'gemini-2.5-pro'],
    ['gemini-2.5-flash-lite-preview-09-2025', 'gemini-2.5-flash-lite'],
    ['moonshot/kimi-k2.5', 'kimi-k2.5'],
    ['kimi-k2-thinking', 'kimi-k2-thinking'],
    ['MiniMax-M2', 'MiniMax-M2'],
    ['qwen3-coder-plus', 'qwen/qwen3-coder-plus'],
    ['groq/llama-3.3-70b-versatile', 'llama-3.3-70b-versatile'],
  ])('%s is %s', (name, listed) => {
    expect(pricer.quote(name, MARCH)?.listing.model).toBe(listed);
  });

  test.each([
    'claude-sonnet-4-5-turbo',
    'claude-sonnet-4-55',
    'claude-opus-4-10',
    'claude-opus-4-5-fast',
    'Claude Opus 4.5 (Fast)',
    'claude-sonnet-9',
    'my-claude-sonnet-4-5',
    'us.anthropic.claude-sonnet-4-5-turbo-v1:0',
    'gpt-5.2-codex-ultra',
    'gemini-2.5-pro-max',
    'kimi-k2.55',
    'ollama/deepseek-r1',
    'auto',
    'constructor',
    '',
  ])('"%s" is unpriced', (name) => {
    expect(pricer.cost(request(name, { input: 100 }))).toBeNull();
  });
});

test('a request for no tokens is free, whatever its model', () => {
  expect(pricer.cost(request('<synthetic>', {}))).toBe(0);
});

test("the user's rules come first; aliases chain, and a circle of them stays unpriced", () => {
  const own = new Pricer({
    'gpt-5': { input: 1, output: 2, cacheRead: 0.5 },
    house: { alias: 'claude-haiku-4-5' },
    twin: { alias: 'gpt-5' },
    ping: { alias: 'pong' },
    pong: { alias: 'ping' },
  });
  const cost = (model) => own.cost(request(model, { input: 1e6, output: 1e6, cacheRead: 1e6, cacheWrite: 1e6 }));
  expect(['gpt-5', 'twin', 'house', 'ping'].map(cost)).toEqual([4.5, 4.5, 7.35, null]);
});
