import './search.css';
import { Fragment, type ReactNode } from 'react';

const OPERATORS = [
  ['"two words"', 'this phrase'],
  ['migrat*', 'begins so'],
  ['-word', 'without it'],
  ['harness:codex', 'this harness'],
  ['project:shop', 'this project'],
  ['file:auth.ts', 'read or changed it'],
  ['model:opus', 'used this model'],
  ['after:7d', 'from then on'],
  ['before:2026-01', 'until then'],
  ['is:error', 'what failed'],
];

export function OperatorHint(): ReactNode {
  return (
    <dl className="search-hint">
      {OPERATORS.map(([example, meaning]) => (
        <Fragment key={example}>
          <dt>
            <code>{example}</code>
          </dt>
          <dd>{meaning}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
