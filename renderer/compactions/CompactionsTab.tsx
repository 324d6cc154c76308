import './compactions.css';
import { ChevronLeft, ChevronRight, FoldVertical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AuditItem, CompactionReport, DropReport } from '../../shared/audit.ts';
import { lostRulesOf } from '../../shared/audit-views.ts';
import { compactionFacts, sizeCaveat } from '../../shared/audit-wording.ts';
import { useOverview } from '../api/overview.ts';
import { changeParams, href, sessionHref, useAddress } from '../app/address.ts';
import type { SessionProps } from '../session/tabs.ts';
import { Button } from '../ui/Button.tsx';
import { useHarness } from '../ui/Harness.tsx';
import { Empty, Loaded } from '../ui/Placeholder.tsx';
import { copyText } from '../ui/toast.tsx';
import { Items } from './Items.tsx';
import { Dismissed, OtherSentences } from './Leftovers.tsx';
import { PinDialog } from './PinDialog.tsx';
import { useDropReport } from './queries.ts';
import { Summary } from './Summary.tsx';
import { Survival } from './Survival.tsx';

export function CompactionsTab({ session }: SessionProps): ReactNode {
  return <OfSession key={session.id} session={session} />;
}

function OfSession({ session }: SessionProps): ReactNode {
  const query = useDropReport(session);
  return <Loaded query={query}>{(report) => <Chosen session={session} report={report} />}</Loaded>;
}

/** The one in the address, or else the latest, which says what the model has now. */
function Chosen({ session, report }: SessionProps & { readonly report: DropReport }): ReactNode {
  const { event } = useAddress().params;
  const linked = report.compactions.find(({ place }) => String(place.seq) === event);
  const compaction = linked ?? report.compactions.at(-1);
  const isContinued = session.continuedIn.length > 0;
  if (!compaction) return isContinued ? <Continued session={session} /> : <NeverCompacted session={session} />;
  return (
    <div className="scroller compactions">
      {event !== undefined && !linked && (
        <p className="banner" data-tone="amber">
          Event {event} is not one of this session's own compactions, so its latest is shown.{' '}
          <ParentLink session={session} />
        </p>
      )}
      {isContinued && (
        <p className="banner" data-tone="accent">
          This session was compacted and continued in another. <ContinuationLinks session={session} />
        </p>
      )}
      <Report session={session} report={report} compaction={compaction} />
    </div>
  );
}

function ParentLink({ session: { parentId, relation } }: SessionProps): ReactNode {
  if (!parentId || relation === 'subagent') return null;
  return (
    <a className="link" href={sessionHref(parentId, 'compactions')}>
      See those of the session that it carries on
    </a>
  );
}

function ContinuationLinks({ session }: SessionProps): ReactNode {
  return session.continuedIn.map(({ id, title, compactions }) => (
    <a key={id} className="link" href={sessionHref(id, compactions > 0 ? 'compactions' : 'timeline')}>
      {compactions > 0 ? 'See what was lost in' : 'Open'} {title}
    </a>
  ));
}

function Continued({ session }: SessionProps): ReactNode {
  return (
    <Empty icon={FoldVertical} title="Compacted and continued" action={<ContinuationLinks session={session} />}>
      A compaction ended this session, and the conversation went on in another.
    </Empty>
  );
}

function NeverCompacted({ session }: SessionProps): ReactNode {
  const harness = useHarness(session.harness);
  const links = (
    <>
      <ParentLink session={session} />
      <a className="link" href={href(['compaction'], { compare: harness.id })}>
        How {harness.name} compacts
      </a>
    </>
  );
  return (
    <Empty icon={FoldVertical} title="No compaction is recorded" action={links}>
      When a harness replaces the conversation with a summary, this shows what was kept, altered and dropped.
    </Empty>
  );
}

interface ReportProps extends SessionProps {
  readonly report: DropReport;
  readonly compaction: CompactionReport;
}

function Report({ session, report, compaction }: ReportProps): ReactNode {
  const [pinning, setPinning] = useState<readonly AuditItem[]>();
  const [shown, setShown] = useState<{ readonly id: string }>();
  const anchors = useOverview().data?.harnesses.find(({ id }) => id === session.harness)?.anchors;
  const { items, note } = compaction;
  const caveat = sizeCaveat(compaction);
  const lostRules = lostRulesOf(compaction);
  return (
    <>
      <div className="compactions-head">
        <Heading report={report} compaction={compaction} />
        <div className="row push-right">
          {anchors && lostRules.length > 0 && (
            <Button onClick={() => setPinning(lostRules)}>Pin rules to {anchors.personal ?? anchors.shared}</Button>
          )}
          {note && <Button onClick={() => copyText(note, 'Note')}>Copy what was lost</Button>}
        </div>
        {caveat && <p className="muted compactions-small compactions-caveat">{caveat}</p>}
      </div>
      <div className="compactions-columns">
        <Items
          sessionId={session.id}
          items={items}
          shownId={shown?.id}
          onShow={(id) => setShown({ id })}
          onPin={anchors ? (item) => setPinning([item]) : undefined}
        />
        <div className="stack compactions-after">
          <Summary compaction={compaction} shown={shown} />
          <Survival sessionId={session.id} report={report} current={compaction} />
        </div>
        <div className="stack">
          <OtherSentences sessionId={session.id} compaction={compaction} />
          <Dismissed sessionId={session.id} />
          <p className="muted compactions-small">Items are found and matched by heuristics, which can be wrong.</p>
        </div>
      </div>
      {pinning && anchors && (
        <PinDialog sessionId={session.id} anchors={anchors} items={pinning} onClose={() => setPinning(undefined)} />
      )}
    </>
  );
}

function Heading({ report: { compactions }, compaction }: Omit<ReportProps, 'session'>): ReactNode {
  const position = compactions.indexOf(compaction);
  const stepper = (by: number, label: string, icon: ReactNode): ReactNode => {
    const target = compactions[position + by];
    return (
      <Button
        look="quiet"
        small
        aria-label={label}
        title={label}
        disabled={!target}
        onClick={() => changeParams({ event: String(target?.place.seq) })}
      >
        {icon}
      </Button>
    );
  };
  return (
    <>
      <h2>
        Compaction {position + 1} of {compactions.length}
      </h2>
      {compactions.length > 1 && (
        <span className="compactions-steps">
          {stepper(-1, 'Earlier compaction', <ChevronLeft />)}
          {stepper(1, 'Later compaction', <ChevronRight />)}
        </span>
      )}
      <span className="muted figures">{compactionFacts(compaction)}</span>
    </>
  );
}
