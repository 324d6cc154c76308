/**
 * Narrows many phrases to the few that a text may hold, in their own order. Trying each in each text would take a
 * long session minutes.
 */
export function phraseSieve(phrases: readonly string[]): (text: string) => string[] {
  const short: number[] = [];
  const byWord = new Map<string, number[]>();
  for (const [at, phrase] of phrases.entries()) {
    // The first and the last word can be parts of longer ones in a text.
    const [longest] = wordsIn(phrase)
      .slice(1, -1)
      .sort((a, b) => b.length - a.length);
    if (longest === undefined) short.push(at);
    else if (!byWord.get(longest)?.push(at)) byWord.set(longest, [at]);
  }
  return (text) =>
    [...short, ...[...new Set(wordsIn(text))].flatMap((word) => byWord.get(word) ?? [])]
      .sort((a, b) => a - b)
      .map((at) => phrases[at] ?? '');
}

function wordsIn(text: string): string[] {
  return text.split(/\s+/);
}
