import { relative, sep } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameWithin } from '../../main/stores/paths.ts';

const steps = fc.array(fc.constantFrom('a', 'ab', '.hidden', '...', 'x.jsonl', '.', '..', ''), { maxLength: 4 });

test('a name within a root is the relative path, however either is spelled', () => {
  const agrees = fc.property(steps, steps, fc.constantFrom(sep, ''), (outer, inner, between) => {
    const root = ['', 'store', ...outer].join(sep);
    const path = root + between + inner.join(sep);
    expect(nameWithin(root, path)).toBe(relative(root, path).replaceAll(sep, '/'));
  });
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
});
