import { format } from 'jsonc-parser';

/** Changes only white space. Parsing would round large numbers, and fail on a record that was cut. */
export function prettyJson(text: string): string {
  let done = 0;
  const pieces = format(text, undefined, { insertSpaces: true, tabSize: 2, eol: '\n' }).map(
    ({ offset, length, content }) => {
      const kept = text.slice(done, offset);
      done = offset + length;
      return kept + content;
    },
  );
  return pieces.join('') + text.slice(done);
}
