import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonBytes } from '../../main/stores/json-size.ts';

const isExact = (value) => void expect(jsonBytes(value)).toBe(Buffer.byteLength(JSON.stringify(value) ?? ''));
const unit = fc.constantFrom('a', '\n', '"', '\\', '\0', '\x1b', '\x7f', 'é', '語', '😀', '\u2028');
const longText = fc
  .tuple(fc.string({ unit, minLength: 1 }), fc.constantFrom(1, 201, 40_001), fc.constantFrom('', '\n', '\ud83d'))
  .map(([text, times, end]) => text.repeat(times) + end);

test('a text is measured as JSON would write it, across any number of windows', () => {
  fc.assert(fc.property(longText, isExact), { seed: 9 });
});

test('so is any other value, and it is left as it was', () => {
  const fields = fc.dictionary(fc.string(), fc.oneof(longText, fc.jsonValue(), fc.constant(undefined)), { maxKeys: 4 });
  const examples = [[undefined], [new Uint8Array(3)], [JSON.parse(`{"__proto__":"${'\\n'.repeat(300)}"}`)]];
  const isExactTwice = (value) => {
    const before = JSON.stringify(value);
    isExact(value);
    expect(JSON.stringify(value) === before).toBe(true);
  };
  fc.assert(fc.property(fc.oneof(fields, fc.jsonValue()), isExactTwice), { seed: 9, examples });
});
