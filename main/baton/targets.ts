import { UsageError } from '../../shared/errors.ts';
import type { Harness } from '../harnesses/harness.ts';
import { findHarness, HARNESSES } from '../harnesses/registry.ts';

export interface Target {
  readonly id: string;
  readonly name: string;
  /** It can open the project's files. */
  readonly hasFiles: boolean;
  readonly takesMcp: boolean;
  readonly launch?: Harness['launch'];
}

export const ANY_AGENT: Target = { id: 'any', name: 'Any agent', hasFiles: true, takesMcp: true };

const WITHOUT_READER: readonly Target[] = [
  { id: 'windsurf', name: 'Windsurf', hasFiles: true, takesMcp: true },
  { id: 'web', name: 'Web chat', hasFiles: false, takesMcp: false },
];

export const TARGETS: readonly Target[] = [
  ANY_AGENT,
  ...HARNESSES.map(({ id, name, launch, mcpSetup }) => ({ id, name, launch, hasFiles: true, takesMcp: !!mcpSetup })),
  ...WITHOUT_READER,
];

export function targetNamed(name = ANY_AGENT.id): Target {
  const target = TARGETS.find(({ id }) => id === (findHarness(name)?.id ?? name));
  if (target) return target;
  throw new UsageError(`Unknown target "${name}". Known: ${TARGETS.map(({ id }) => id).join(', ')}.`);
}
