import { randomInt } from 'node:crypto';

const FIRST_WORDS = 512;
/** A place in the table: three numbers that stand for a word, and the word's own number plus one, so that 0 is free. */
const PLACE = 4;
/** Up to this length the three numbers are the word's bytes, and nothing else need be compared. */
const SHORT_BYTES = 11;
/** By how many bytes a word has left, plus eight: which of the next four are its own. */
const MASKS = Int32Array.from({ length: SHORT_BYTES + 9 }, (_, at) => 256 ** Math.min(4, Math.max(0, at - 8)) - 1);
/** So that no text can be made up of words that all collide. */
const SEED = randomInt(2 ** 30);

function mixed(hash: number, more: number): number {
  const product = Math.imul(hash ^ more, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function firstPlace(a: number, b: number, c: number): number {
  return mixed(mixed(mixed(SEED, a), b), c) << 2;
}

/** Numbers the distinct words of a segment. They stay bytes: making a string of each would take most of the time. */
export class Vocabulary {
  size = 0;
  /** All the words' bytes. Word `n` runs from `starts[n]` to `starts[n + 1]`. */
  letters = Buffer.allocUnsafe(FIRST_WORDS);
  starts = new Int32Array(FIRST_WORDS);
  /** Open addressing, at most half full. */
  private places = new Int32Array(FIRST_WORDS * 2 * PLACE);

  /** It reads up to eleven bytes past the word. */
  numberOf(text: DataView, from: number, to: number): number {
    const length = to - from;
    let a = text.getInt32(from, true);
    let b = SEED;
    let c = -length;
    if (length <= SHORT_BYTES) {
      a &= MASKS[length + 8] ?? 0;
      b = text.getInt32(from + 4, true) & (MASKS[length + 4] ?? 0);
      c = text.getInt32(from + 8, true) & (MASKS[length] ?? 0);
    } else for (let at = from + 4; at < to; at += 4) b = mixed(b, text.getInt32(Math.min(at, to - 4), true));
    const { places } = this;
    const mask = places.length - 1;
    for (let place = firstPlace(a, b, c) & mask; ; place = (place + PLACE) & mask) {
      const number = (places[place + 3] ?? 0) - 1;
      if (number < 0) {
        places[place] = a;
        places[place + 1] = b;
        places[place + 2] = c;
        places[place + 3] = this.size + 1;
        return this.add(text, from, to);
      }
      const isAlike = places[place] === a && places[place + 1] === b && places[place + 2] === c;
      if (isAlike && (c >= 0 || this.isSpelled(number, text, from, to))) return number;
    }
  }

  private isSpelled(number: number, text: DataView, from: number, to: number): boolean {
    let known = this.starts[number] ?? 0;
    for (let at = from; at < to; at++) if (text.getUint8(at) !== this.letters[known++]) return false;
    return true;
  }

  private add(text: DataView, from: number, to: number): number {
    let end = this.starts[this.size] ?? 0;
    if (end + to - from > this.letters.length) this.letters = Buffer.concat([this.letters], (end + to - from) * 2);
    for (let at = from; at < to; at++) this.letters[end++] = text.getUint8(at);
    this.starts[++this.size] = end;
    if (this.size + 1 === this.starts.length) this.grow();
    return this.size - 1;
  }

  private grow(): void {
    const old = this.places;
    const places = new Int32Array(old.length * 2);
    const mask = places.length - 1;
    for (let at = 0; at < old.length; at += PLACE) {
      if (old[at + 3] === 0) continue;
      let place = firstPlace(old[at] ?? 0, old[at + 1] ?? 0, old[at + 2] ?? 0) & mask;
      while (places[place + 3] !== 0) place = (place + PLACE) & mask;
      for (let part = 0; part < PLACE; part++) places[place + part] = old[at + part] ?? 0;
    }
    this.places = places;
    const starts = new Int32Array(this.starts.length * 2);
    starts.set(this.starts);
    this.starts = starts;
  }
}
