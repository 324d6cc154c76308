import type { OutlineEvent } from './outline.ts';

export interface Filter {
  readonly label: string;
  /** Names what next and previous go to. */
  readonly stop: string;
  readonly matches: (event: OutlineEvent) => boolean;
}

/** With no filter, next and previous go by this one. */
export const PROMPTS: Filter = { label: 'Prompts', stop: 'prompt', matches: ({ type }) => type === 'prompt' };

export const FILTERS: readonly Filter[] = [
  PROMPTS,
  { label: 'Edits', stop: 'edit', matches: ({ type }) => type === 'edit' },
  { label: 'Runs', stop: 'run', matches: ({ type }) => type === 'shell' },
  { label: 'Errors', stop: 'error', matches: ({ failed }) => failed },
  { label: 'Compactions', stop: 'compaction', matches: ({ type }) => type === 'compaction' },
];
