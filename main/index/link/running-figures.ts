import { addTokens, type ModelRequest, NO_TOKENS, subtractTokens, totalTokens } from '../../../shared/usage.ts';
import type { RequestDraft } from '../../harnesses/decoder.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { notePricing } from '../usage/pricings.ts';
import { otherVersionsOf, reachOfTotal, requestsOnlyIn } from './other-versions.ts';
import type { LinkRow, LinkScope } from './rows.ts';

interface Figure {
  readonly key: string;
  readonly seq: number;
  readonly stated: RequestDraft;
  /** Without what has been found to count elsewhere. */
  net: ModelRequest;
}

const SETTLED = '(input, output, cache_read, cache_write, cache_write_1h, calls, cost, recorded_cost, inherited)';

/** Takes off each running figure what is counted elsewhere. Returns the places of those that changed. */
export function settleRunningFigures({ db, pricer }: LinkScope, row: LinkRow, ancestors: readonly LinkRow[]): number[] {
  const figures = figuresOf(db, row);
  if (figures.length === 0) return [];
  notePricing(db, pricer.stamp);
  const above = ancestors.flatMap((ancestor) => figuresOf(db, ancestor));
  const unmatched = figures.map((figure) => {
    const theirs = above.find(({ key }) => key === figure.key);
    return { figure, left: theirs && takeOff(theirs.net, [figure]) };
  });
  // Two versions can share out one total among its models in different ways.
  for (const { figure, left } of unmatched) {
    const ofSameTotal = figures.filter(({ stated }) => stated.sumsFrom === figure.stated.sumsFrom);
    if (left) takeOffIfItFits(left, ofSameTotal);
  }
  const update = sql(
    db,
    `UPDATE requests SET ${SETTLED} = (?, ?, ?, ?, ?, ?, ?, ?, ?)
     WHERE session = ? AND key = ? AND ${SETTLED} IS NOT (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  return figures.flatMap(({ key, seq, net: own }) => {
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
  const versions = figures.length > 0 ? otherVersionsOf(db, row) : [];
  if (versions.length === 0) return figures;
  const reach = reachOfTotal(versions, row);
  const latest = Math.max(...figures.map(({ stated }) => stated.sumsFrom ?? 0));
  for (const { whole, early } of requestsOnlyIn(db, versions, row)) {
    const request = early ? { ...less(whole, early), calls: 0 } : whole;
    const covering = figures.filter(({ stated }) => covers(stated, stated.sumsFrom === latest ? reach : 0, request));
    const alike = covering.filter(({ stated }) => mayBeSameModel(stated, request));
    if (alike.length > 0) takeOff(request, alike);
    else takeOffIfItFits(request, covering);
  }
  return figures;
}

function covers({ sumsFrom, at: until }: RequestDraft, reach: number, { at }: ModelRequest): boolean {
  return sumsFrom !== undefined && (at === null || (at >= sumsFrom && (at <= (until ?? at) || at < reach)));
}

/** A sum can name a model as it was asked for, and a request as it was served. */
function mayBeSameModel({ model: a }: ModelRequest, { model: b }: ModelRequest): boolean {
  return a === null || b === null || a.includes(b) || b.includes(a);
}

/** Each figure in turn gives up as much as it has. Returns what is left of the request. */
function takeOff(request: ModelRequest, figures: readonly Figure[]): ModelRequest {
  let left = request;
  for (const figure of figures) [figure.net, left] = [less(figure.net, left), { ...less(left, figure.net), calls: 0 }];
  return left;
}

/** Figures of other models hold a request only if they are large enough: a total that was rolled back does not. */
function takeOffIfItFits(request: ModelRequest, figures: readonly Figure[]): void {
  const room = figures.reduce((sum, { net }) => addTokens(sum, net), NO_TOKENS);
  if (totalTokens(subtractTokens(request, room)) === 0) takeOff(request, figures);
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
