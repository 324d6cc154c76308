/**
 * The agent keeps its todos by writing SQL, and only their last state is stored. The plain statements are followed
 * here to tell what the list was at the time. A session's SQL is untrusted, so it is never run.
 */
import type { Todo } from '../../../shared/events.ts';
import { todoStatus } from '../common/todos.ts';

type Fields = Readonly<Record<string, string>>;
/** Undefined once a statement could not be followed. */
export type TodoTable = readonly Fields[] | undefined;

const LITERAL_OR_COMMENT = /'(?:[^']|'')*'|"(?:[^"]|"")*"|--.*/g;
const WRITES = /\b(?:into|update|delete\s+from|(?:drop|alter)\s+table(?:\s+if\s+exists)?)\s+todos\b/i;
const INSERT = /^(insert(?: or \w+)?|replace) into todos ?\(([\w, ]+)\) ?values ?((?:\([^()]*\)[, ]*)+)$/;
const UPDATE = /^update todos set (.+?)(?: where (.+))?$/;
const DELETE = /^delete from todos(?: where (.+))?$/;
const CONDITION = /^(id|title|status) ?(?:=|in) ?\(?((?:\$?\d+[, ]*)+)\)?$/;

export function touchesTodos(query: string): boolean {
  return /\btodo(s|_deps)\b/i.test(query.replace(LITERAL_OR_COMMENT, ''));
}

export function writesTodos(query: string): boolean {
  return WRITES.test(query.replace(LITERAL_OR_COMMENT, ''));
}

export function todosIn(table: readonly Readonly<Record<string, unknown>>[]): Todo[] {
  return table.map(({ id, title, status }) => ({ text: String(title ?? id), status: todoStatus(status) }));
}

export function afterQuery(table: TodoTable, query: string): TodoTable {
  const literals: string[] = [];
  const bare = query.replace(LITERAL_OR_COMMENT, (match) => {
    const quote = match.charAt(0);
    return quote === '-' ? '' : `$${literals.push(match.slice(1, -1).replaceAll(quote + quote, quote)) - 1}`;
  });
  const textOf = (term: string): string => (term.startsWith('$') ? (literals[Number(term.slice(1))] ?? '') : term);
  const statements = bare
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/datetime\([^()]*\)/g, 'now')
    .split(';');
  return statements
    .filter((text) => WRITES.test(text))
    .reduce((rows, text) => afterStatement(rows, text.trim(), textOf), table);
}

function terms(list: string): string[] {
  return list.split(',').map((term) => term.trim());
}

function afterStatement(table: TodoTable, statement: string, textOf: (term: string) => string): TodoTable {
  const [deletion, update, insertion] = [DELETE.exec(statement), UPDATE.exec(statement), INSERT.exec(statement)];
  if (deletion && deletion[1] === undefined) return [];
  if (!table) return undefined;
  if (insertion) return afterInsertion(table, insertion, textOf);
  const where = deletion?.[1] ?? update?.[2];
  const [, column, list] = CONDITION.exec(where ?? '') ?? [];
  if (where !== undefined && !(column && list)) return undefined;
  const matches = (row: Fields): boolean => !column || terms(list ?? '').some((term) => textOf(term) === row[column]);
  if (deletion) return table.filter((row) => !matches(row));
  const changes = terms(update?.[1] ?? '').map((change) => /^(\w+) ?= ?(\$?\w+)$/.exec(change));
  if (changes.includes(null)) return undefined;
  const fields = Object.fromEntries(changes.map((change) => [change?.[1], textOf(change?.[2] ?? '')]));
  return table.map((row) => (matches(row) ? { ...row, ...fields } : row));
}

function afterInsertion(
  table: readonly Fields[],
  [, verb, columns = '', tuples = '']: RegExpExecArray,
  textOf: (term: string) => string,
): TodoTable {
  const rows = [...table];
  for (const [, tuple = ''] of tuples.matchAll(/\(([^()]*)\)/g)) {
    const values = terms(tuple);
    if (!values.every((term) => /^\$?\w+$/.test(term))) return undefined;
    const row = {
      status: 'pending',
      id: '',
      ...Object.fromEntries(terms(columns).map((name, at) => [name, textOf(values[at] ?? '')])),
    };
    const known = row.id ? rows.findIndex(({ id }) => id === row.id) : -1;
    if (known < 0) rows.push(row);
    else if (!verb?.endsWith('ignore')) rows[known] = row;
  }
  return rows;
}
