import { plainText } from './text.ts';
import type { UsageReport, UsageRow } from './usage-report.ts';

const COLUMNS = {
  sessions: 'sessions',
  requests: 'requests',
  input_tokens: 'input',
  output_tokens: 'output',
  cache_read_tokens: 'cacheRead',
  cache_write_tokens: 'cacheWrite',
  estimated_cost_usd: 'costUsd',
  unpriced_requests: 'unpricedRequests',
  recorded_cost_usd: 'recordedCostUsd',
  uncounted_sums: 'uncountedSums',
} as const satisfies Record<string, keyof UsageRow>;

/** A spreadsheet runs a cell that begins like a formula, and some begin a new cell at a semicolon or a tab. */
function textCell(text: string): string {
  const line = plainText(text).replace(/[\t\n]/g, ' ');
  const inert = line.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function figureCell(figure: number | null): string {
  return figure === null ? '' : String(Number(figure.toFixed(6)));
}

/** RFC 4180, with the byte order mark by which Excel knows UTF-8. An unknown value is an empty cell. */
export function usageCsv({ by, rows }: Pick<UsageReport, 'by' | 'rows'>): string {
  const fields = Object.values(COLUMNS);
  const lines = rows.map((row) => [textCell(row.key ?? ''), ...fields.map((field) => figureCell(row[field]))]);
  return `\ufeff${[[by, ...Object.keys(COLUMNS)], ...lines].map((cells) => `${cells.join(',')}\r\n`).join('')}`;
}
