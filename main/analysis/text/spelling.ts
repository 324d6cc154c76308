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
