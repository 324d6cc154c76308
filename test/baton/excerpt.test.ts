import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { excerpt } from '../../main/baton/markdown.ts';

const lines = (word) => fc.integer({ min: 1, max: 12 }).map((count) => `${word} ${word} ${word}\n`.repeat(count));
const block = fc.tuple(fc.constantFrom('```', '````', '~~~'), lines('code'));
const inList = (text) => `1. prose\n${text.replace(/^(?=.)/gm, '   ')}`;
const stretch = fc.tuple(lines('prose'), block, fc.boolean()).map(([prose, [marks, code], isListed]) => {
  const fenced = `${marks}js\n${code}${marks}\n`;
  return prose + (isListed ? inList(fenced) : fenced);
});

test('wherever a text is cut, its prose stays prose and its code stays code', () => {
  const texts = fc.tuple(fc.array(stretch, { minLength: 1, maxLength: 4 }), lines('prose'));
  fc.assert(
    fc.property(texts, fc.integer({ min: 60, max: 600 }), (parts, limit) => {
      for (const { type, content } of new MarkdownIt().parse(excerpt(parts.flat().join(''), limit), {}))
        expect(content).not.toContain(type === 'fence' ? 'prose' : 'code');
    }),
    { seed: 1, numRuns: 2000 },
  );
});
