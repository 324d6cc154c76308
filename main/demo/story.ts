/** The words that the demo's stories are told in. */
import type { Todo } from '../../shared/events.ts';
import type { SampleStep } from '../harnesses/sample.ts';

export interface Story {
  readonly title: string;
  readonly harness: string;
  readonly model?: string;
  readonly branch: string;
  readonly worktree?: string;
  /** `hour` is local time, and may have a fraction. */
  readonly when: { readonly daysAgo: number; readonly hour: number } | { readonly minutesAgo: number };
  readonly steps: readonly SampleStep[];
}

export interface Project {
  readonly name: string;
  readonly stories: readonly Story[];
}

export const ask = (text: string, pngBase64?: string): SampleStep => ({ kind: 'prompt', text, pngBase64 });
export const say = (...paragraphs: string[]): SampleStep => ({ kind: 'reply', text: paragraphs.join('\n\n') });
export const think = (text: string): SampleStep => ({ kind: 'reasoning', text });
export const read = (path: string, ...lines: string[]): SampleStep => ({ kind: 'read', path, content: asFile(lines) });
export const edit = (path: string, before: string, after: string): SampleStep => ({
  kind: 'edit',
  path,
  before,
  after,
});
export const create = (path: string, ...lines: string[]): SampleStep => edit(path, '', asFile(lines));
export const run = (command: string, ...lines: string[]): SampleStep => ({
  kind: 'shell',
  command,
  output: asFile(lines),
  exitCode: 0,
});
export const fail = (command: string, ...lines: string[]): SampleStep => ({
  kind: 'shell',
  command,
  output: asFile(lines),
  exitCode: 1,
});
export const compact = (...lines: string[]): SampleStep => ({ kind: 'compaction', summary: lines.join('\n') });
export const delegate = (task: string, ...steps: SampleStep[]): SampleStep => ({ kind: 'subagent', task, steps });
export const rewind: SampleStep = { kind: 'rewind' };

/** A todo list whose first `done` items are completed, with the next one under way. */
export function plan(done: number, ...items: string[]): SampleStep {
  const statusAt = (index: number): Todo['status'] =>
    index < done ? 'completed' : index === done ? 'in_progress' : 'pending';
  return { kind: 'todos', todos: items.map((text, index) => ({ text, status: statusAt(index) })) };
}

export function code(language: string, ...lines: string[]): string {
  return [`\`\`\`${language}`, ...lines, '```'].join('\n');
}

function asFile(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
