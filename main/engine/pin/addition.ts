import { plainText } from '../../../shared/text.ts';

const HEADING = '## Pinned rules';
const CONTEXT_LINES = 3;
/** A model reads these, and the person who checks the diff cannot see them. */
const INVISIBLE = /[\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu;
/** A code span, which stays as it is; an `@path`, which some harnesses replace by that file; or the start of HTML. */
const ACTIVE = /(?<![`\\])(`[^`]+`)(?!`)|(?<![\w`])(@[^\s`]*[^\s`.,;:!?)])|`|<(?=[!/?a-z])/gi;

export function visibleLine(text: string): string {
  return plainText(text.replace(/\s+/g, ' ')).replace(INVISIBLE, '').trim();
}

/** Session text as one list item, which opens no block, hides nothing and imports no file. */
export function listItem(text: string): string {
  const inert = visibleLine(text)
    .replace(/^(?:[-*+] )+/, '')
    .replace(ACTIVE, (found, code?: string, path?: string) => code ?? (path ? `\`${path}\`` : `\\${found}`))
    .replace(/^(?:[#>[]|~~~|[-*_+](?=[-*_ ]*$))/, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2');
  return `- ${inert}`;
}

/** Equal for two lines that differ only in their bullet, markup, case or closing stop. */
export function wordingOf(line: string): string {
  return visibleLine(line)
    .replace(/[\\`]|\*\*/g, '')
    .replace(/^(?:(?:[-*+]|\d+[.)]) )+|[.!]+$/g, '')
    .toLowerCase();
}

export interface Addition {
  /** To be appended. */
  readonly text: string;
  readonly patch: string;
}

/** List items for the end of a file, in its own line endings, under our heading unless it already ends in that section. */
export function additionTo(content: string, items: readonly string[]): Addition {
  if (items.length === 0) return { text: '', patch: '' };
  const ending = /\r?\n/.exec(content)?.[0] ?? '\n';
  const lines = content === '' ? [] : content.replace(/\r?\n$/, '').split(/\r?\n/);
  const isInSection = lines.findLast((line) => /^#{1,6} /.test(line))?.trim() === HEADING;
  const gap = lines.at(-1)?.trim() ? [''] : [];
  const added = isInSection ? items : [...gap, HEADING, '', ...items];
  const context = lines.slice(-CONTEXT_LINES);
  const first = lines.length - context.length + 1;
  const range = `@@ -${lines.length > 0 ? first : 0},${context.length} +${first},${context.length + added.length} @@`;
  return {
    text: (content === '' || content.endsWith('\n') ? '' : ending) + added.map((line) => line + ending).join(''),
    patch: [range, ...context.map((line) => ` ${line}`), ...added.map((line) => `+${line}`)].join('\n'),
  };
}
