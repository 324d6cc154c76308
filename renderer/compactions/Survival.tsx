import type { ReactNode } from 'react';
import type { CompactionReport, DropReport } from '../../shared/audit.ts';
import { countVerdicts, isRule, tallyRules } from '../../shared/audit-views.ts';
import { sessionHref } from '../app/address.ts';
import { Card } from '../ui/Card.tsx';
import { VerdictBar } from './VerdictBar.tsx';

interface Props {
  readonly sessionId: string;
  readonly report: DropReport;
  readonly current: CompactionReport;
}

export function Survival({ sessionId, report, current }: Props): ReactNode {
  const { kept, lost, unknown } = tallyRules(report);
  const stated = kept + lost + unknown;
  if (stated === 0) return null;
  return (
    <Card title="Rules still in context">
      <div className="survival figures">
        <div>
          <span className="muted">stated</span>
          <VerdictBar kept={stated} unknown={0} lost={0} scale={stated} />
          <span>{stated}</span>
        </div>
        {report.compactions.map((compaction, at) => {
          const rules = compaction.items.filter(isRule);
          const counts = countVerdicts(rules);
          return (
            <a
              key={compaction.place.seq}
              href={sessionHref(sessionId, 'compactions', { event: String(compaction.place.seq) })}
              aria-current={compaction === current || undefined}
            >
              <span className="muted">after {at + 1}</span>
              <VerdictBar
                kept={counts.kept}
                unknown={counts.unknown}
                lost={counts.dropped + counts.altered}
                scale={stated}
              />
              <span title={counts.unknown > 0 ? `${counts.unknown} unknown` : undefined}>
                {counts.kept}
                {counts.unknown > 0 && `–${counts.kept + counts.unknown}`}{' '}
                <span className="muted">of {rules.length}</span>
              </span>
            </a>
          );
        })}
      </div>
    </Card>
  );
}
