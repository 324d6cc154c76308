/** A program: streams the files that its input lists as JSON, parses each line, and prints the milliseconds taken. */
import { createReadStream } from 'node:fs';
import { json } from 'node:stream/consumers';
import { LineSplitter } from '../main/stores/lines.ts';
import { asStrings, parseJson } from '../shared/json.ts';
import { timed } from './result.ts';

const CHUNK_BYTES = 4 * 1024 * 1024;

const paths = asStrings(await json(process.stdin));
const ms = await timed(async () => {
  for (const path of paths) {
    const splitter = new LineSplitter();
    for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      for (const { text } of splitter.push(chunk)) parseJson(text);
    }
  }
});
process.stdout.write(String(ms));
