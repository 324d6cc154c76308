import type { Place } from '../../../shared/audit.ts';
import { isWithin } from '../../analysis/attempts/commands.ts';
import type { Candidate } from '../candidate.ts';
import { code, fenced, firstLines, line } from '../markdown.ts';
import type { Reading } from '../reading.ts';
import { branchText } from './branch.ts';
import type { FileDiff, WorkingTree } from './git.ts';
import { type Commit, commitsMade } from './transcript-commits.ts';
import { diffOf, standingEdits } from './transcript-edits.ts';

const DIFFS = 24;
const GENERATED = /(?:^|[\\/])(?:[\w.-]*lock\.(?:json|yaml)|[\w.-]+\.(?:lock|sum|map|snap|min\.\w+))$/;
/** Every value in these is a secret, whatever it looks like. */
const SECRET_FILE = /(?:^|[\\/])(?:\.env(?!\.(?:example|sample))[\w.-]*|\.netrc|\.npmrc|[\w.-]+\.(?:pem|key))$/;
/** How far a diff bears on the work: the transcript does not know what became of a file afterwards. */
const HOLDS = { edited: 1, somebodyElses: 0.4, transcript: 0.8, committed: 0.45 };

/** The project as git sees it now; failing that, as the transcript tells it. */
export function treeCandidates(reading: Reading, tree: WorkingTree | undefined): Candidate[] {
  const live = tree && 'status' in tree ? tree : undefined;
  const commits = commitsMade(reading);
  const untracked = [...(live?.status ?? '').matchAll(/^\?\? "?(.*?)"?$/gm)].map(([, entry = '']) => entry);
  const isUnknownToGit = (path: string): boolean => !live?.diffs || untracked.some((entry) => isWithin(path, entry));
  return [
    ...(tree ? [statusOf(tree)] : []),
    ...commitsOf(commits),
    ...editedFiles(reading),
    ...gitDiffs(live?.diffs ?? [], reading),
    ...transcriptDiffs(reading, isUnknownToGit, commits.at(-1)),
  ];
}

function statusOf(tree: WorkingTree): Candidate {
  const common = { category: 'status', key: 'status', place: null } as const;
  if ('unreadable' in tree) {
    const text = `Git could not be read: ${line(tree.unreadable, 160)}.`;
    return { ...common, label: text, text };
  }
  const [header = '', ...changes] = tree.status.trimEnd().split('\n');
  const onBranch = branchText(header);
  const told = (limit: number): string =>
    changes.length > 0
      ? `${onBranch}, with uncommitted changes:\n\n${fenced(firstLines(changes.join('\n'), limit), 'text')}`
      : `${onBranch}, with nothing to commit.`;
  const label = `${onBranch}, ${changes.length} changed`;
  return { ...common, label, text: told(25), shorter: told(5) };
}

function commitsOf(commits: readonly Commit[]): Candidate[] {
  const last = commits.at(-1);
  if (!last) return [];
  const where = last.branch ? `, the last on branch ${code(line(last.branch, 80))}` : '';
  const told = (limit: number): string => {
    const subjects = commits.slice(-limit).map(({ subject }) => line(subject, 120));
    const which = commits.length > limit ? `The latest ${limit} of ${commits.length} commits` : 'Commits';
    return `${which} that the agent made, oldest first${where}:\n\n${fenced(subjects.join('\n'), 'text')}`;
  };
  const label = `Commits up to "${last.subject}"`;
  return [{ category: 'status', key: 'commits', label, text: told(12), shorter: told(3), place: last.place }];
}

function editedFiles({ work, positionOf }: Reading): Candidate[] {
  const files = work.files.toSorted((one, other) => positionOf(other.place) - positionOf(one.place));
  if (!files[0]) return [];
  const told = (limit: number): string => {
    const names = files.slice(0, limit).map(({ path, deleted }) => code(path) + (deleted ? ' (deleted)' : ''));
    const more = files.length > limit ? ` and ${files.length - limit} more` : '';
    return `Files edited, latest first: ${names.join(', ')}${more}.`;
  };
  return [
    { category: 'files', key: 'files', label: told(10), text: told(10), shorter: told(4), place: files[0].place },
  ];
}

function isWorthShowing(path: string): boolean {
  return !GENERATED.test(path) && !SECRET_FILE.test(path);
}

function diffCandidate(title: string, { path, hunks }: FileDiff, place: Place | null, holds: number): Candidate {
  const told = (limit: number): string => `${title} ${code(path)}:\n\n${fenced(firstLines(hunks, limit), 'diff')}`;
  return { category: 'diff', key: `${title} ${path}`, label: path, text: told(120), shorter: told(25), place, holds };
}

function gitDiffs(diffs: readonly FileDiff[], { work }: Reading): Candidate[] {
  return diffs
    .filter(({ path }) => isWorthShowing(path))
    .map((diff) => ({ diff, place: work.files.find(({ path }) => isWithin(path, diff.path))?.place ?? null }))
    .sort((one, other) => Number(other.place !== null) - Number(one.place !== null))
    .slice(0, DIFFS)
    .map(({ diff, place }) => diffCandidate('Uncommitted in', diff, place, place ? HOLDS.edited : HOLDS.somebodyElses));
}

function transcriptDiffs(
  reading: Reading,
  isWanted: (path: string) => boolean,
  lastCommit: Commit | undefined,
): Candidate[] {
  const { positionOf } = reading;
  const edits = standingEdits(reading).filter(({ change }) => isWanted(change.path) && isWorthShowing(change.path));
  return [...new Set(edits.map(({ change }) => change.path))].flatMap((path) => {
    // The latest first, since a long diff is cut at its end.
    const own = edits.filter(({ change }) => change.path === path).reverse();
    const hunks = own.flatMap(({ edit }) => (edit && diffOf(edit).trimEnd()) || []).join('\n');
    const place = own[0]?.change.place;
    if (!hunks || !place) return [];
    const isCommitted = lastCommit !== undefined && positionOf(lastCommit.place) > positionOf(place);
    const title = `From the transcript, ${isCommitted ? 'before the last commit, ' : ''}newest first, the latest edits of`;
    return [diffCandidate(title, { path, hunks }, place, isCommitted ? HOLDS.committed : HOLDS.transcript)];
  });
}
