import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Secret } from '../../../shared/redaction.ts';

interface Report {
  /** What the rule would put in its message, the secret among it. */
  readonly message: Readonly<Record<string, unknown>> | undefined;
  readonly range: readonly [start: number, end: number];
}

/** As much of secretlint's rule interface as its scanners use. */
interface Rule {
  readonly meta: { readonly id: string };
  create(
    context: {
      createTranslator(): (id: string, values: Report['message']) => Report['message'];
      report(report: Report): void;
    },
    options: { readonly enableIDScanRule: boolean },
  ): { file(source: { readonly content: string; readonly ext: string }): void };
}

const UNUSED = [
  // It obeys `secretlint-disable` comments, which would let a text switch redaction off.
  'filter-comments',
  // These report a whole address. Only its password is secret, and `secretsByForm` finds that.
  'basicauth',
  'database-connection-string',
];

const SCANNERS = (rules as readonly Rule[])
  .map((rule) => ({ rule, kind: rule.meta.id.replace(/^.*secretlint-rule-/, '') }))
  .filter(({ kind }) => !UNUSED.includes(kind));

/** No issuer's token is shorter, and most short texts have no such run. */
const TOKEN_SIZED = /[\w+/=-]{16}/;

/**
 * Tokens that secretlint's rules know by their issuer's format. The rules are called directly: its own runner is
 * asynchronous and keeps a timing record of every call, and we scan thousands of short texts.
 */
export function secretsByIssuer(text: string): Secret[] {
  if (!TOKEN_SIZED.test(text)) return [];
  const found: Secret[] = [];
  for (const { rule, kind } of SCANNERS) {
    const report = (reported: Report): void => void found.push({ ...rangeOf(text, reported), kind });
    rule
      .create({ createTranslator: () => (_id, values) => values, report }, { enableIDScanRule: true })
      .file({ content: text, ext: '' });
  }
  return found;
}

/** Some rules report the secret's length from the start of its label, which would leave its end showing. */
function rangeOf(text: string, { message, range: [start, end] }: Report): { start: number; end: number } {
  const value = Object.values(message ?? {}).find((one) => typeof one === 'string' && one.length === end - start);
  const at = typeof value === 'string' ? text.indexOf(value, start) : -1;
  return at < 0 ? { start, end } : { start: at, end: at + end - start };
}
