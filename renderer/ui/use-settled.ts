import { useEffect, useState } from 'react';

const TYPING_PAUSE_MS = 80;

/** The value as it was when it last came to rest, so that requests do not queue up behind one another. */
export function useSettled<Value extends string | number>(value: Value, pauseMs = TYPING_PAUSE_MS): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), pauseMs);
    return () => clearTimeout(timer);
  }, [value, pauseMs]);
  return settled;
}
