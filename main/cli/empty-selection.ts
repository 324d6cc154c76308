import { diffChars } from 'diff';
import { localDay } from '../../shared/format.ts';
import { isProjectNamed } from '../../shared/session-filter.ts';
import { baseName, oneLine } from '../../shared/text.ts';
import type { UsageFilter } from '../../shared/usage-report.ts';
import { filterValues, NAMED_FILTERS, type NamedFilter } from '../index/usage/filter-values.ts';
import type { Database } from '../stores/sqlite.ts';
import { warn } from './output.ts';

const SUGGESTED = 3;
const LONGEST_NAME = 120;

/** A name that holds the typed one comes before any that only shares letters with it. */
function likeness(typed: string, name: string): number {
  const [one, other] = [oneLine(typed, LONGEST_NAME).toLowerCase(), oneLine(name, LONGEST_NAME).toLowerCase()];
  const shared = diffChars(one, other).reduce(
    (sum, { added, removed, count }) => sum + (added || removed ? 0 : count),
    0,
  );
  return Number(other.includes(one)) + shared / Math.max(one.length, other.length, 1);
}

function unknownValue(db: Database, filter: NamedFilter, typed: string): string[] {
  const values = filterValues(db, filter);
  const folders = filter === 'project' ? [...new Set(values.map((path) => baseName(path)))] : undefined;
  if (values.some((value) => (folders ? isProjectNamed(value, typed) : value === typed))) return [];
  const closest = (folders && !/[\\/]/.test(typed) ? folders : values)
    .map((name) => ({ name, score: likeness(typed, name) }))
    .sort((one, other) => other.score - one.score)
    .slice(0, SUGGESTED)
    .map(({ name }) => oneLine(name, LONGEST_NAME));
  const advice = closest.length > 0 ? `Closest: ${closest.join(', ')}.` : `None records a ${filter}.`;
  return [`No session has the ${filter} "${oneLine(typed, LONGEST_NAME)}". ${advice}`];
}

/** Names the parts of a selection that could match nothing, whatever the rest of it. */
export function warnWhyEmpty(db: Database, selection: UsageFilter): void {
  const { since, until } = selection;
  const isReversed = since !== undefined && until !== undefined && since >= until;
  const causes = [
    ...(isReversed
      ? [`The range is reversed: --since ${localDay(since)} is after --until ${localDay(until - 1)}.`]
      : []),
    ...NAMED_FILTERS.flatMap((filter) => (selection[filter] ? unknownValue(db, filter, selection[filter]) : [])),
  ];
  for (const cause of causes) warn(cause);
}
