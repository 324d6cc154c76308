import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeMessage, encodeMessage } from '../../main/stores/protobuf.ts';

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const SCHEMA = {
  1: ['text', 'string'],
  2: ['code', 'number'],
  3: ['ids', 'hex', 'repeated'],
  4: ['image', { 1: ['bytes', 'base64'] }],
  5: ['steps', 'packed'],
};

test('named fields are read, with negative numbers, empty text and lists that are packed or not', () => {
  const bytes = hex('0a00 10ffffffffffffffffff01 1a02abcd 22040a02fffe 2a03019601 2807');
  expect(decodeMessage(bytes, SCHEMA)).toEqual({
    text: '',
    code: -1,
    ids: ['abcd'],
    image: { bytes: '//4=' },
    steps: [1, 150, 7],
  });
});

test('fields that the schema lacks stay, readable, under their numbers', () => {
  const bytes = hex('32026869 3202796f 3a050a01781002 4202fffe 4d01020304 510102030405060708 58ffffffffffffffff7f');
  const message = decodeMessage(bytes, SCHEMA);
  expect(message).toEqual({
    6: ['hi', 'yo'],
    7: { 1: 'x', 2: 2 },
    8: { base64: '//4=' },
    9: { fixed32: '01020304' },
    10: { fixed64: '0102030405060708' },
    11: { int64: '9223372036854775807' },
  });
  expect(encodeMessage(message, SCHEMA)).toEqual(bytes);
});

test('a field that the schema describes wrongly is kept too', () => {
  expect(decodeMessage(hex('0805 12026869 2201ff'), SCHEMA)).toEqual({ 1: 5, 2: 'hi', 4: { base64: '/w==' } });
  expect(decodeMessage(hex('0a0261ff'), SCHEMA)).toEqual({ text: 'a\ufffd', 1: { base64: 'Yf8=' } });
});

test('bytes that are no message are named as such and kept', () => {
  expect(decodeMessage(hex('0a0561'), SCHEMA)).toEqual({ undecodable: 'Not a valid protobuf message', base64: 'CgVh' });
});

test('whatever an unknown field holds comes back byte for byte after a trip through JSON', () => {
  const anyBytes = fc.oneof(fc.uint8Array(), fc.uint8Array({ max: 26, maxLength: 8 }));
  fc.assert(
    fc.property(anyBytes, (content) => {
      const bytes = encodeMessage({ 9: { base64: Buffer.from(content).toString('base64') } }, {});
      expect(encodeMessage(JSON.parse(JSON.stringify(decodeMessage(bytes, SCHEMA))), SCHEMA)).toEqual(bytes);
    }),
    { numRuns: 1000 },
  );
});

test('nesting without end does not exhaust the stack', () => {
  const endless = { 1: ['next', () => endless] };
  let bytes = hex('');
  for (let level = 0; level < 3000; level++) bytes = encodeMessage({ 1: { base64: bytes.toString('base64') } }, {});
  expect(encodeMessage(decodeMessage(bytes, endless), endless)).toEqual(bytes);
});
