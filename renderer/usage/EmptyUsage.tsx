import { Coins } from 'lucide-react';
import type { ReactNode } from 'react';
import type { UsageReport } from '../../shared/usage-report.ts';
import { totalNotes } from '../../shared/usage-wording.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { href, navigate } from '../app/address.ts';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Placeholder.tsx';
import { type PageQuery, useKeyNamer } from './page-query.ts';

interface Filter {
  /** To follow "There are none". */
  readonly phrase: string;
  readonly alone: Omit<PageQuery, 'by'>;
}

function daysPhrase({ since, until }: PageQuery): string {
  if (since === until) return `on ${since}`;
  return [since && `from ${since}`, until && `up to ${until}`].filter(Boolean).join(' ');
}

function useFilters(query: PageQuery): Filter[] {
  const { since, until, harness, project, branch, model, sessions } = query;
  const [harnessName, projectName] = [useKeyNamer('harness'), useKeyNamer('project')];
  return [
    (since || until) && { phrase: daysPhrase(query), alone: { since, until } },
    harness && { phrase: `for ${harnessName(harness)}`, alone: { harness } },
    project && { phrase: `for the project “${projectName(project)}”`, alone: { project } },
    branch && { phrase: `for the branch “${branch}”`, alone: { branch } },
    model && { phrase: `for the model “${model}”`, alone: { model } },
    sessions && { phrase: 'for the selected sessions', alone: { sessions } },
  ].flatMap((filter) => filter || []);
}

/** Names the filters that leave nothing even by themselves. */
async function whyEmpty({ since, until }: PageQuery, filters: readonly Filter[]): Promise<string> {
  if (since && until && since > until) return `The range is reversed: ${since} is after ${until}.`;
  const reports = await Promise.all(
    filters.map(({ alone }) => unwrap(api.usage.$post({ json: { ...alone, by: 'harness' } }))),
  );
  const barren = filters.filter((_, at) => reports[at]?.rows.length === 0).map(({ phrase }) => phrase);
  return barren.length > 0
    ? `There are none ${barren.join(', nor ')}.`
    : 'Each filter fits some requests, but no request fits them all.';
}

export function EmptyUsage({ report, query }: { readonly report: UsageReport; readonly query: PageQuery }): ReactNode {
  const filters = useFilters(query);
  const isFiltered = filters.length > 0;
  const cause = useLive(['usage-cause', filters], () => whyEmpty(query, filters), { enabled: isFiltered }).data;
  const action = isFiltered && <Button onClick={() => navigate(href(['usage']))}>Show everything</Button>;
  return (
    <Empty icon={Coins} title="No tokens are recorded here" action={action}>
      {[cause, ...totalNotes(report)].filter(Boolean).join(' ')}
    </Empty>
  );
}
