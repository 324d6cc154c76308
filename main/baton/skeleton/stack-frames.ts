import { plainText } from '../../../shared/text.ts';

export interface StackFrame {
  readonly path: string;
  readonly line: number;
  /** The other words of the frame, its function's name among them. */
  readonly words: readonly string[];
}

/** `a.js:3`, `"a.py", line 3`, `A.cs:line 3`, `a.php(3)` and `a.php on line 3`. */
const LOCATION = /(?<![^\s("'[])(?:file:\/\/)?([^\s("'[]+\.\w{1,4})(?::|", line |:line |\(| on line )(\d+)/;
const LONGEST_LINE = 500;
const FRAMES = 60;

/** The places in source files that a failure's output names. */
export function stackFrames(output: string): StackFrame[] {
  return plainText(output)
    .split('\n')
    .flatMap((text) => {
      const [location, path, line] = LOCATION.exec(text.slice(0, LONGEST_LINE)) ?? [];
      if (!location || !path) return [];
      return [{ path, line: Number(line), words: text.replace(location, ' ').match(/[\w$]+/g) ?? [] }];
    })
    .slice(0, FRAMES);
}
