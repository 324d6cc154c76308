import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../shared/format.ts';
import type { Problem } from '../../shared/records.ts';
import { plainText } from '../../shared/text.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { InlineFailure } from '../timeline/InlineFailure.tsx';
import { inOrder } from '../ui/in-order.ts';

function drawFinding({ path, line, message }: Problem): ReactNode {
  return (
    <li>
      {plainText(message)}
      <code>{plainText(line === undefined ? path : `${path}:${line}`)}</code>
    </li>
  );
}

/** What could not be read in the files that hold the session. Nothing when all could. */
export function Findings({ id }: { readonly id: string }): ReactNode {
  const query = useLive(['findings', id], () => unwrap(api.sessions[':id'].findings.$get({ param: { id } })));
  const { path, problems = [], unknown = [] } = query.data ?? {};
  if (problems.length + unknown.length === 0) return <InlineFailure query={query} />;
  const types = unknown.map(([type, count]) => `${type} ×${formatCount(count)}`).join(', ');
  const skipped = types ? [{ path: path ?? '', message: `Record types that Carryover does not know: ${types}` }] : [];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="events-findings" aria-label="Problems in the source" tabIndex={0}>
      <h2 className="row">
        <TriangleAlert /> Some of what is stored with this session is not shown
      </h2>
      <ul>{inOrder([...skipped, ...problems].map(drawFinding))}</ul>
    </section>
  );
}
