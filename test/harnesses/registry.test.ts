import { expect, test } from 'vitest';
import { HARNESSES } from '../../main/harnesses/registry.ts';

/** Between points of the RGB cube. Nearer colours pass for one in a stacked bar. */
const LEAST_DISTANCE = 50;

test('no two harnesses look alike in a chart', () => {
  const channels = ({ colour }) => [...Buffer.from(colour.slice(1), 'hex')];
  const distance = (one, other) => Math.hypot(...channels(one).map((value, at) => value - channels(other)[at]));
  const alike = HARNESSES.flatMap((one, at) =>
    HARNESSES.slice(at + 1).flatMap((other) => (distance(one, other) < LEAST_DISTANCE ? `${one.id} ${other.id}` : [])),
  );
  expect(alike).toEqual([]);
});
