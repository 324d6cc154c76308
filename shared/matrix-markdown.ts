import type { Claim } from './harnesses.ts';
import { ASPECTS, BASES, describeSeen, describeSurvival, type MatrixEntry } from './matrix.ts';

const TITLE = '# What compaction keeps and drops';
const LEGEND = `Each claim is ${Object.entries(BASES)
  .map(([basis, meaning]) => `*${basis}* (${meaning})`)
  .join(' or ')}. Your own figures come from heuristic matching.`;

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function claimsOf(claims: readonly Claim[]): string[] {
  const lines = claims.map(({ text, basis }) => `${text.replace(/[\\*<|]/g, '\\$&')} *(${basis})*`);
  return lines.length > 0 ? lines : ['Not known.'];
}

function sectionOf(entry: MatrixEntry): string[] {
  const list = (claims: readonly Claim[]): string =>
    claimsOf(claims)
      .map((line) => `- ${line}`)
      .join('\n');
  return [
    `## ${entry.name}`,
    ...(entry.borrowed ? [entry.borrowed] : []),
    ...ASPECTS.flatMap(([aspect, title]) => [`### ${title}`, list(entry[aspect])]),
  ];
}

/** The user's own figures in a table, then a section for each harness. */
export function matrixMarkdown(entries: readonly MatrixEntry[]): string {
  const figures = table(
    ['Harness', 'Anchor file', 'Your compactions', 'Your rules that survived'],
    entries.map(({ name, anchorFiles, own }) => [
      name,
      anchorFiles?.shared ?? 'None',
      describeSeen(own),
      describeSurvival(own),
    ]),
  );
  return `${[TITLE, LEGEND, figures, ...entries.flatMap(sectionOf)].join('\n\n')}\n`;
}

/** One table, with a column for each harness. */
export function comparisonMarkdown(entries: readonly MatrixEntry[]): string {
  const notes = entries.map(({ borrowed }) => borrowed ?? '');
  const rows = [
    ...(notes.some(Boolean) ? [['Borrowed claims', ...notes]] : []),
    ...ASPECTS.map(([aspect, title]) => [title, ...entries.map((entry) => claimsOf(entry[aspect]).join('<br>'))]),
    ['Your compactions', ...entries.map(({ own }) => describeSeen(own))],
    ['Your rules that survived', ...entries.map(({ own }) => describeSurvival(own))],
  ];
  return `${[TITLE, LEGEND, table(['', ...entries.map(({ name }) => name)], rows)].join('\n\n')}\n`;
}
