import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Baton, type BatonReceipt, BUDGET } from '../../shared/baton.ts';
import { rulesHeld, sessionSize } from '../../shared/baton-wording.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Menu, MenuChoices } from '../ui/Menu.tsx';
import { continueIn, saveBaton, useTargets } from './actions.ts';
import { type Choices, choose } from './choices.ts';

const STOPS = [
  BUDGET.least,
  250,
  500,
  750,
  1000,
  1500,
  2000,
  2500,
  3000,
  4000,
  5000,
  6000,
  8000,
  12_000,
  16_000,
  24_000,
];
const NO_FOLDER = "The session's folder is not on this machine";

export function Controls({ baton, choices }: { readonly baton: Baton; readonly choices: Choices }): ReactNode {
  const { sessionId, folder } = baton;
  const targets = useTargets();
  const target = targets.find(({ id }) => id === choices.to);
  return (
    <div className="baton-controls">
      <Receipt receipt={baton.receipt} />
      <div className="row baton-ways">
        <label className="row">
          <span className="muted">Budget</span>
          <input
            type="range"
            max={STOPS.length - 1}
            value={STOPS.findLastIndex((stop) => stop <= choices.budget)}
            aria-valuetext={plural(choices.budget, 'token')}
            onChange={({ target: { valueAsNumber } }) =>
              choose(sessionId, { budget: STOPS[valueAsNumber] ?? BUDGET.usual })
            }
          />
          <span className="figures baton-budget">{formatCount(choices.budget)}</span>
        </label>
        <div className="row push-right">
          <Menu
            trigger={
              <Button>
                <span className="muted">For</span> {target?.name} <ChevronDown />
              </Button>
            }
          >
            <MenuChoices
              value={choices.to}
              choices={targets.map(({ id, name }) => [id, name])}
              onChange={(to) => choose(sessionId, { to })}
            />
          </Menu>
          <Button
            disabled={!folder}
            title={folder ? `Write .carryover/BATON.md in ${folder}` : NO_FOLDER}
            onClick={() => void saveBaton(sessionId)}
          >
            Save in project
          </Button>
          {target?.starts && (
            <Button
              disabled={!folder}
              title={folder ? `Save, and open ${target.name} in a terminal` : NO_FOLDER}
              onClick={() => void continueIn(sessionId, target)}
            >
              Start {target.name}
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}

function Receipt({ receipt }: { readonly receipt: BatonReceipt }): ReactNode {
  const { tokens, session, rules, secretsRedacted } = receipt;
  const saved = Math.floor(100 * (1 - tokens / session.tokens));
  const isWhole = rules.included === rules.total;
  return (
    <p className="row baton-receipt figures" role="status">
      <span className="muted" title="The text of the conversation and its tool calls, estimated from a sample">
        Session text: {sessionSize(receipt)} tokens →
      </span>
      <strong title="Counted exactly, by the o200k_base tokenizer">{plural(tokens, 'token')}</strong>
      {saved > 0 && <span className="muted">{saved}% less</span>}
      <Badge tone={rules.total === 0 ? undefined : isWhole ? 'green' : 'red'}>{rulesHeld(receipt)}</Badge>
      {secretsRedacted > 0 && <Badge tone="amber">{plural(secretsRedacted, 'secret')} redacted</Badge>}
    </p>
  );
}
