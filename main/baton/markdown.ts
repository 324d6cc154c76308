import { oneLine, plainText } from '../../shared/text.ts';
import { redact } from '../analysis/redaction/redact.ts';

export { code, fenced, flat } from '../../shared/markdown.ts';

// Session text is always quoted, fenced or kept to one list item, so that it cannot pass for the baton's own structure.

/** Longer than any secret, so that one which straddles a cut is still seen whole. */
const SECRET_MARGIN = 400;
const LONGEST_LINE = 300;

export function safe(text: string): string {
  return redact(plainText(text)).text;
}

export function line(text: string, limit: number): string {
  return oneLine(safe(text.trim().slice(0, 2 * limit + SECRET_MARGIN)), limit);
}

/** The marks of the code block that a text ends in, if it does. Their indent keeps them inside a list's item. */
function openFenceOf(text: string): string | undefined {
  let open: string | undefined;
  for (const [, marks = '', after = ''] of text.matchAll(/^([ \t]*(?:`{3,}|~{3,}))([^`\n]*)$/gm)) {
    if (open === undefined) open = marks;
    else if (marks.trim().startsWith(open.trim()) && after.trim() === '') open = undefined;
  }
  return open;
}

/** A cut that takes one of a code block's fences would turn prose into code, and code into prose. */
function joinEnds(whole: string, start: string, end: string): string {
  if (!/```|~~~/.test(whole)) return `${start} […] ${end}`;
  const [closing, opening] = [start, whole.slice(0, Math.max(0, whole.length - end.length))].map(openFenceOf);
  return `${start}${closing ? `\n${closing}` : ''}\n\n[…]\n\n${opening ? `${opening}\n` : ''}${end}`;
}

/** The start and the end of a long text: a request or a report tends to close with what matters. */
export function excerpt(text: string, limit: number): string {
  const whole = text.trim();
  if (whole.length <= limit) return whole;
  const [head, tail] = [Math.round(limit * 0.65), Math.round(limit * 0.35)];
  const start = safe(whole.slice(0, head + SECRET_MARGIN)).slice(0, head);
  const end = safe(whole.slice(-tail - SECRET_MARGIN)).slice(-tail);
  const joined = joinEnds(whole, start.replace(/\s\S{0,40}$/, ''), end.replace(/^\S{0,40}\s/, ''));
  return joined.replace(/\p{Surrogate}/gu, '');
}

/** A secret that spans lines no longer shows once each has its mark, so it is taken out first. */
export function quoted(text: string): string {
  const lines = safe(text)
    .replace(/\n{3,}/g, '\n\n')
    .split('\n');
  return lines.map((one) => `> ${one}`.trimEnd()).join('\n');
}

/** The reverse of `code`, for each span in a line. */
export function codeSpans(text: string): string[] {
  return [...text.matchAll(/(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g)].map(([, , content = '']) => content.trim());
}

/** Redacts only where it cuts, since `score` redacts every candidate as a whole. */
export function firstLines(text: string, limit: number): string {
  const lines = text.trimEnd().split('\n');
  const shortened = (one: string): string =>
    `${safe(one.slice(0, LONGEST_LINE + SECRET_MARGIN))
      .slice(0, LONGEST_LINE)
      .replace(/\p{Surrogate}/gu, '')}…`;
  const shown = lines.slice(0, limit + 1).map((one) => (one.length > LONGEST_LINE ? shortened(one) : one));
  return [...shown, ...(lines.length > shown.length ? [`… ${lines.length - shown.length} more lines`] : [])].join('\n');
}
