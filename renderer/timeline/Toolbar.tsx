import { ChevronDown, ChevronUp } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import { keysLabel, runCommand } from '../commands/commands.ts';
import { Button } from '../ui/Button.tsx';
import { TIMELINE_TOOLS } from './additions.ts';
import { Chip } from './Chip.tsx';
import { describeStorage } from './event-types.ts';
import { FILTERS, type Filter, PROMPTS } from './filters.ts';
import type { OutlineEvent } from './outline.ts';
import type { Outlined } from './queries.ts';

interface Props {
  readonly source: Outlined;
  readonly filter: Filter | undefined;
  readonly onFilter: (filter: Filter | undefined) => void;
}

const STEPS = [
  ['previousEvent', 'Previous', ChevronUp],
  ['nextEvent', 'Next', ChevronDown],
] as const;

function countOf(events: readonly OutlineEvent[], { matches }: Filter): number {
  return events.reduce((count, event) => (matches(event) ? count + 1 : count), 0);
}

export const Toolbar = memo(function Toolbar({ source: { session, outline }, filter, onFilter }: Props): ReactNode {
  const { events } = outline;
  const counts = useMemo(() => FILTERS.map((one) => [one, countOf(events, one)] as const), [events]);
  const storage = useMemo(() => describeStorage(events), [events]);
  const { stop } = filter ?? PROMPTS;
  return (
    <div className="chip-bar">
      <Chip label="All" isPressed={!filter} onPress={() => onFilter(undefined)} />
      {counts
        .filter(([one, count]) => count > 0 || one === filter)
        .map(([one, count]) => (
          <Chip
            key={one.label}
            label={one.label}
            count={count}
            isPressed={one === filter}
            onPress={() => onFilter(one === filter ? undefined : one)}
          />
        ))}
      <span className="timeline-steps">
        {STEPS.map(([command, word, Icon]) => (
          <Button
            key={command}
            small
            look="quiet"
            aria-label={`${word} ${stop}`}
            title={`${word} ${stop} (${keysLabel(command)})`}
            onClick={() => runCommand(command)}
          >
            <Icon />
          </Button>
        ))}
      </span>
      {Object.entries(TIMELINE_TOOLS).map(([name, Tool]) => (
        <Tool key={name} session={session} />
      ))}
      <span className="muted figures push-right timeline-storage">{storage}</span>
    </div>
  );
});
