import { expect, test } from 'vitest';
import { phraseSieve } from '../../main/analysis/text/phrases.ts';

test('the sieve keeps, in order, every phrase that a text holds, and drops long ones that it lacks', () => {
  const phrases = ['ever push to mai', 'keep the cache warm', 'no sudo', 'tabs\nnot spaces', '不要提交'];
  const sift = phraseSieve(phrases);
  expect(sift('Use tabs\nnot spaces, and never push to main.')).toEqual(phrases.toSpliced(1, 1));
  expect(sift('Hello.')).toEqual(['no sudo', '不要提交']);
});
