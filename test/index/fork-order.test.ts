import { expect, test } from 'vitest';
import { sessionId } from '../support/claude-store.ts';
import { countedIn, indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { putTranscript, turns } from '../support/transcript.ts';

const turn = (names, from) => turns('', 1, { from, names });

/** Only the first two can be ordered by time. The third parts from both at the very time that they part from it. */
const HISTORIES = [
  [...turn('all', 0), ...turn('two', 1), ...turn('first', 2)],
  [...turn('all', 0), ...turn('two', 1), ...turn('second', 3)],
  [...turn('all', 0), ...turn('third', 1)],
];

test.each(['123', '132', '213', '231', '312', '321'])(
  'tied forks that name no parent have one root, whatever their ids and order of arrival (%s)',
  async (numbers) => {
    const forks = HISTORIES.map((lines, at) => [sessionId(Number(numbers[at])), lines]);
    const parentsAfter = async (arrivals) => {
      const home = scratch();
      const indexed = await indexHome(home);
      for (const [id, lines] of arrivals) {
        putTranscript(
          home,
          id,
          lines.map((line) => ({ ...line, sessionId: id })),
        );
        await indexed.refresh();
      }
      expect(countedIn(indexed)).toEqual({ tokens: 75, requests: 5, events: 10 });
      return Object.fromEntries(indexed.sessions().map(({ id, parentId }) => [id, parentId]));
    };
    const parents = await parentsAfter(forks);
    expect(Object.values(parents).filter((parent) => parent === null)).toHaveLength(1);
    expect(await parentsAfter(forks.toReversed())).toEqual(parents);
  },
);
