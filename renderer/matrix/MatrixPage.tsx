import './matrix.css';
import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { BASES, type Matrix } from '../../shared/matrix.ts';
import { comparisonMarkdown, matrixMarkdown } from '../../shared/matrix-markdown.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { changeParams, useAddress } from '../app/address.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { HarnessDot } from '../ui/Harness.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { copyText } from '../ui/toast.tsx';
import { Claims } from './Claims.tsx';
import { OwnFigures } from './OwnFigures.tsx';

/** More columns than this would be too narrow to read. */
const MAX_COMPARED = 3;

export function MatrixPage(): ReactNode {
  const query = useLive(['matrix'], () => unwrap(api.matrix.$get()));
  return <Loaded query={query}>{(matrix) => <MatrixView matrix={matrix} />}</Loaded>;
}

function MatrixView({ matrix: { harnesses } }: { readonly matrix: Matrix }): ReactNode {
  const wanted = new Set(useAddress().params.compare?.split(','));
  const chosen = [...wanted].flatMap((id) => harnesses.filter((entry) => entry.id === id));
  const ids = chosen.map(({ id }) => id);
  const toggle = (id: string): void => {
    const next = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id].slice(-MAX_COMPARED);
    changeParams({ compare: next.join(',') });
  };
  const markdown = (): string => (chosen.length > 0 ? comparisonMarkdown(chosen) : matrixMarkdown(harnesses));
  const usedFirst = harnesses.toSorted((a, b) => Number(b.own !== null) - Number(a.own !== null));
  return (
    <div className="scroller">
      <div className="page-column matrix stack">
        <div className="row">
          <h1 className="page-title">Compaction</h1>
          <span className="muted">What each harness keeps when its context fills up</span>
          <Button className="push-right" onClick={() => copyText(markdown(), 'Markdown')}>
            <Copy /> Copy as Markdown
          </Button>
        </div>
        <OwnFigures harnesses={harnesses} />
        <fieldset className="matrix-choices" aria-label="Harnesses to compare">
          <span className="muted">Compare</span>
          {usedFirst.map(({ id, name }) => (
            <Button key={id} small aria-pressed={ids.includes(id)} onClick={() => toggle(id)}>
              <HarnessDot id={id} /> {name}
            </Button>
          ))}
          {chosen.length > 0 && (
            <Button look="quiet" small onClick={() => changeParams({ compare: undefined })}>
              Show all
            </Button>
          )}
        </fieldset>
        <p className="matrix-legend muted">
          {Object.entries(BASES).map(([basis, meaning]) => (
            <span key={basis} data-basis={basis}>
              <Badge>{basis}</Badge> {meaning}
            </span>
          ))}
        </p>
        {chosen.length > 0 ? (
          <Claims entries={chosen} />
        ) : (
          usedFirst.map((entry) => <Claims key={entry.id} entries={[entry]} />)
        )}
      </div>
    </div>
  );
}
