import './plans.css';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';
import { Empty, Loaded } from '../ui/Placeholder.tsx';
import { NewPlan } from './NewPlan.tsx';
import { PlanCard } from './PlanCard.tsx';

export function PlansPage(): ReactNode {
  const query = useLive(['task-plans'], () => unwrap(api['task-plans'].$get()));
  return (
    <div className="scroller">
      <div className="page-column stack">
        <h1 className="page-title">Plans</h1>
        <NewPlan />
        <Loaded query={query}>
          {(plans) =>
            plans.length > 0 ? (
              plans.map((plan) => <PlanCard key={plan.sessionId ?? plan.project} plan={plan} />)
            ) : (
              <Empty icon={ListChecks} title="No plans yet">
                A plan splits a long request into tasks, which travel in the baton. To make one of a session's prompt,
                choose “Split the request into tasks” in its menu.
              </Empty>
            )
          }
        </Loaded>
      </div>
    </div>
  );
}
