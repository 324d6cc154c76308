import { type ModelRequest, subtractTokens, totalTokens } from '../../../shared/usage.ts';
import type { RequestDraft } from '../../harnesses/decoder.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { type RequestRow, requestOf } from '../request-rows.ts';
import { notePricing } from '../usage/pricings.ts';
import type { LinkRow, LinkScope } from './rows.ts';

interface Figure {
  readonly key: string;
  readonly seq: number;
  readonly stated: RequestDraft;
  /** Without the requests that another version of the source states one by one. */
  net: ModelRequest;
}

const SETTLED = '(input, output, cache_read, cache_write, cache_write_1h, calls, cost, recorded_cost, inherited)';

/** Takes off each running figure what is counted elsewhere. Returns the places of those that changed. */
export function settleRunningFigures({ db, pricer }: LinkScope, row: LinkRow, ancestors: readonly LinkRow[]): number[] {
  const figures = figuresOf(db, row);
  if (figures.length === 0) return [];
  notePricing(db, pricer.stamp);
  const above = ancestors.flatMap((ancestor) => figuresOf(db, ancestor));
  const update = sql(
    db,
    `UPDATE requests SET ${SETTLED} = (?, ?, ?, ?, ?, ?, ?, ?, ?)
     WHERE session = ? AND key = ? AND ${SETTLED} IS NOT (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  return figures.flatMap(({ key, seq, net }) => {
    const theirs = above.find((figure) => figure.key === key);
    const own = theirs ? less(net, theirs.net) : net;
    const isAllElsewhere = totalTokens(own) === 0;
    const counts = [own.input, own.output, own.cacheRead, own.cacheWrite, own.cacheWrite1h, own.calls];
    const settled = [...counts, pricer.cost(own), own.recordedCostUsd, Number(isAllElsewhere)];
    return update.run(settled, row.n, key, settled).changes > 0 ? [seq] : [];
  });
}

function figuresOf(db: Database, row: LinkRow): Figure[] {
  const figures = sql<{ key: string; seq: number; running: string }>(
    db,
    `SELECT key, seq, running FROM requests INDEXED BY running_figures WHERE session = ? AND running IS NOT NULL
     ORDER BY running ->> 'output' DESC`,
  )
    .all(row.n)
    .map(({ key, seq, running }): Figure => {
      const stated: RequestDraft = JSON.parse(running);
      return { key, seq, stated, net: stated };
    });
  for (const request of figures.length > 0 ? statedElsewhere(db, row) : []) {
    const covering = figures.filter(({ stated }) => covers(stated, request));
    const figure = covering.find(({ stated }) => mayBeSameModel(stated, request)) ?? covering[0];
    if (figure) figure.net = less(figure.net, request);
  }
  return figures;
}

/** The single requests that a session's source lacks, but that another version of the session or its subagents has. */
function statedElsewhere(db: Database, row: LinkRow): ModelRequest[] {
  return sql<RequestRow>(
    db,
    `WITH RECURSIVE
       later (id) AS (SELECT :id UNION SELECT named_parent FROM later JOIN sessions USING (id)
         WHERE facts ->> '$.parent.relation' = 'version'),
       family (id) AS (SELECT id FROM later
         UNION SELECT s.id FROM family JOIN sessions AS s ON s.named_parent = family.id
           WHERE facts ->> '$.parent.relation' IN ('version', 'subagent')
         UNION SELECT s.id FROM family JOIN sessions AS s ON s.former_parent = family.id
           WHERE facts ->> '$.formerParent.relation' = 'subagent'),
       members AS (SELECT n, source FROM family CROSS JOIN sessions USING (id) WHERE +listed)
     SELECT theirs.* FROM members CROSS JOIN requests AS theirs ON theirs.session = members.n
     WHERE source != :source AND running IS NULL AND NOT EXISTS (
       SELECT 1 FROM requests WHERE session IN (SELECT n FROM sessions WHERE source = :source) AND key = theirs.key)
     GROUP BY key`,
  )
    .all({ id: row.id, source: row.source })
    .map(requestOf);
}

function covers({ sumsFrom, at: until }: RequestDraft, { at }: ModelRequest): boolean {
  return sumsFrom !== undefined && (at === null || (at >= sumsFrom && at <= (until ?? at)));
}

/** A sum can name a model as it was asked for, and a request as it was served. */
function mayBeSameModel({ model: a }: ModelRequest, { model: b }: ModelRequest): boolean {
  return a !== null && b !== null && (a.includes(b) || b.includes(a));
}

function less(own: ModelRequest, theirs: ModelRequest): ModelRequest {
  return {
    ...own,
    ...subtractTokens(own, theirs),
    cacheWrite1h: own.cacheWrite1h && Math.max(0, own.cacheWrite1h - (theirs.cacheWrite1h ?? 0)),
    recordedCostUsd: own.recordedCostUsd && Math.max(0, own.recordedCostUsd - (theirs.recordedCostUsd ?? 0)),
    calls: own.calls && Math.max(0, own.calls - (theirs.calls ?? 1)),
  };
}
