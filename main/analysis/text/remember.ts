/** Longer texts are seldom read twice, and starting afresh at `texts` keeps memory bounded. */
const MOST = { characters: 600, texts: 10_000 };

/** The same function, which works each short text out once. */
export function remembering<Value extends object | string>(work: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (text.length > MOST.characters) return work(text);
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= MOST.texts) known.clear();
      value = work(text);
      known.set(text, value);
    }
    return value;
  };
}
