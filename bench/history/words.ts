const VOCABULARY_SIZE = 100_000;
const LINE_COUNT = 200_000;
const SOUNDS = [...'bdfgklmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));

/** The commoner a word, the shorter. */
export function wordOfRank(rank: number): string {
  const sound = SOUNDS[rank % SOUNDS.length] ?? '';
  return rank < SOUNDS.length ? `${sound}n` : sound + wordOfRank(Math.floor(rank / SOUNDS.length) - 1);
}

/** Seeded text whose words follow Zipf's law, so that it compresses and indexes about as real text does. */
export class Words {
  private state = 1;
  private readonly vocabulary = Array.from({ length: VOCABULARY_SIZE }, (_, rank) => wordOfRank(rank));
  private readonly lines = Array.from(
    { length: LINE_COUNT },
    () => `  let ${this.word()} = await ${this.word()}(${this.word()}, '${this.word()}', ${this.below(900)});`,
  );

  /** Lehmer's generator, between 0 and 1. */
  random(): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state / 2_147_483_647;
  }

  below(limit: number): number {
    return Math.floor(this.random() * limit);
  }

  word(): string {
    return this.vocabulary[Math.floor(VOCABULARY_SIZE ** this.random()) - 1] ?? '';
  }

  prose(words: number): string {
    return Array.from({ length: words }, (_, index) => this.word() + (index % 12 === 11 ? '.' : '')).join(' ');
  }

  code(lines: number): string {
    const first = this.below(LINE_COUNT - lines);
    return this.lines.slice(first, first + lines).join('\n');
  }
}
