import { useEffect, useState } from 'react';

const PAUSE_MS = 80;

/** The text as it was at the last pause in typing, so that queries do not queue up behind one another. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
