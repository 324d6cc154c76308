import { code, line } from '../markdown.ts';

/** Git before 2.15 says "Initial commit". No branch's name holds a space or two dots in a row. */
const HEADER = /^## (No commits yet on |Initial commit on )?(\S+?)(?:\.\.\.(\S+))?(?: \[(.+)\])?$/;

/** In words, what the first line of `git status --short --branch` says. */
export function branchText(header: string): string {
  if (header === '## HEAD (no branch)') return 'No branch (detached HEAD)';
  const [, unborn, name, upstream, distance] = HEADER.exec(header) ?? [];
  if (!name) return 'Branch unknown';
  const branch = `Branch ${code(line(name, 160))}`;
  // A clone of an empty repository calls its upstream gone, though there never was one.
  if (unborn) return `${branch} (no commit yet)`;
  if (!upstream) return branch;
  const tracked = `upstream ${code(line(upstream, 160))}`;
  if (distance === 'gone') return `${branch} (${tracked} is gone)`;
  return `${branch} (${tracked}${distance ? `; this branch is ${distance}` : ''})`;
}
