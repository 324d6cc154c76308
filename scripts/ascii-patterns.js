import { parse } from 'acorn';

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * esbuild escapes what is not ASCII everywhere but in patterns. One such character has Node decode the whole file slowly,
 * and hold it at two bytes a character.
 */
export function withAsciiPatterns(code) {
  const pieces = [];
  let from = 0;
  const onToken = ({ type, start, end }) => {
    if (type.label !== 'regexp') return;
    // A backslash is taken with what follows it, which may be a character that needed none.
    const pattern = code
      .slice(start, end)
      .replace(/\\[ -~]|\\?([\u0080-\uffff])/g, (all, wide) => (wide ? escaped(wide) : all));
    pieces.push(code.slice(from, start), pattern);
    from = end;
  };
  parse(code, { ecmaVersion: 'latest', sourceType: 'module', onToken });
  return pieces.join('') + code.slice(from);
}
