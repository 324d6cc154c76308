import { remembering } from './remember.ts';

const RUN = 4;

const runsOf = remembering((words): ReadonlySet<string> => {
  const long = words.split(' ').filter((word) => word.length > RUN);
  return new Set(long.flatMap((word) => [...word.slice(RUN - 1)].map((_, at) => word.slice(at, at + RUN))));
});

/** The share of the runs of letters in some bare words that others have too. It needs no stemmer, so suits any language. */
export function spellingLikeness(words: string, other: string): number {
  const [runs, otherRuns] = [runsOf(words), runsOf(other)];
  return [...runs].filter((run) => otherRuns.has(run)).length / Math.max(runs.size, RUN);
}

/** Whether two stems are one word, but for a slip of the keyboard or an ending that the stemmer does not know. */
export function isNearlySame(one: string, other: string): boolean {
  return one[0] === other[0] && differSlightly(one, other) && !/[^\p{L}]/u.test(one + other);
}

function differSlightly(one: string, other: string): boolean {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  if (short.length < 4 || long.length < 5) return false;
  let same = 0;
  while (same < short.length && short[same] === long[same]) same += 1;
  if (same >= 6 || (same === short.length && same >= 5)) return true;
  if (long.length === short.length + 1) return long.slice(same + 1) === short.slice(same);
  const swapped = long[same] === short[same + 1] && long[same + 1] === short[same];
  return swapped && long.slice(same + 2) === short.slice(same + 2);
}
