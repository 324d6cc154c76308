import { formatCompact, formatCost, localClock, localDay, plural, UNKNOWN } from '../../shared/format.ts';
import type { Session } from '../../shared/sessions.ts';
import { baseName, oneLine } from '../../shared/text.ts';
import { totalTokens } from '../../shared/usage.ts';
import { type Column, paint, table, widthOf } from './output.ts';
import { recoveredMark } from './short-copy-note.ts';

type Listed = Session & { readonly lostRules?: number };

const TITLE_LENGTH = { most: 60, wanted: 24, least: 8 };
const GAP = 2;
const COLUMNS: readonly (Column & { cell(session: Listed): string })[] = [
  { title: 'ID', cell: ({ id }) => paint(id.slice(0, 8), 'yellow') },
  { title: 'Updated', cell: ({ updatedAt }) => (updatedAt === null ? UNKNOWN : localTime(Date.parse(updatedAt))) },
  { title: 'Harness', cell: ({ harness }) => harness },
  { title: 'Project', cell: ({ project }) => (project ? oneLine(baseName(project), 24) : UNKNOWN) },
  { title: 'Tokens', figures: true, cell: ({ usage }) => formatCompact(usage && totalTokens(usage)) },
  { title: 'Cost', figures: true, cell: ({ cost }) => formatCost(cost) },
];
/** In the order in which they give way to the title. */
const SPARE = ['Tokens', 'Cost', 'Project', 'Updated'];

function localTime(time: number): string {
  return `${localDay(time)} ${localClock(time)}`;
}

function titleCell(session: Listed, room: number): string {
  const cell = (length: number): string =>
    (session.sourceGone ? paint(`[${recoveredMark(session)}] `, 'yellow') : '') +
    (session.relation ? paint(`[${session.relation}] `, 'dim') : '') +
    oneLine(session.title, length) +
    (session.lostRules ? paint(` [${plural(session.lostRules, 'rule')} lost]`, 'red') : '');
  let length = TITLE_LENGTH.most;
  while (length > TITLE_LENGTH.least && widthOf(cell(length)) > room) length--;
  return cell(length);
}

/** One line for each session, within `width` where that can be done. */
export function sessionTable(sessions: readonly Listed[], width: number): string {
  let columns = COLUMNS.map((column) => ({
    ...column,
    width: sessions.reduce((widest, session) => Math.max(widest, widthOf(column.cell(session))), column.title.length),
  }));
  const room = (): number => columns.reduce((left, column) => left - column.width - GAP, width);
  for (const spare of SPARE) if (room() < TITLE_LENGTH.wanted) columns = columns.filter(({ title }) => title !== spare);
  const rows = sessions.map((session) => [...columns.map(({ cell }) => cell(session)), titleCell(session, room())]);
  return table([...columns, { title: 'Title' }], rows);
}
