import { defineConfig } from 'vitest/config';

// The limits only catch a hang. Speed belongs to the benchmark.
const patience = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...patience, name: 'core', include: ['test/**/*.test.ts'], exclude: ['test/browser/**'] } },
      {
        test: {
          ...patience,
          name: 'browser',
          include: ['test/browser/**/*.test.ts'],
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
