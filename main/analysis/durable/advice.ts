import type { DurableItem } from '../../../shared/audit.ts';
import { plainWording } from '../text/wording.ts';

const ADVISED = /(?:^|[.!;:,(*—–-] ?)(?:(?:always|please|just|only|instead|so|and|but) )*(?:use|run|prefer) `([^`]+)`/g;

/** The commands that a message tells the agent to use. One can qualify a ban in another of its sentences. */
export function adviceIn(message: string): Pick<DurableItem, 'advised'> {
  const advised = message
    .split('\n')
    .filter((line) => line.includes('`'))
    .flatMap((line) => [...plainWording(line).matchAll(ADVISED)].flatMap(([, command]) => command ?? []));
  return advised.length > 0 ? { advised } : {};
}
