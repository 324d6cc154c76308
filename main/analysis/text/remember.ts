/** The same function, which works each text out once. It starts afresh when it knows `most`, so memory stays bounded. */
export function remembering<Value extends object | string>(
  work: (text: string) => Value,
  most: number,
): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= most) known.clear();
      value = work(text);
      known.set(text, value);
    }
    return value;
  };
}
