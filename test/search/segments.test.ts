import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openIndex } from '../../main/index/database.ts';
import { CLOCK } from '../../main/index/schema.ts';
import { bodyReader } from '../../main/index/search/bodies.ts';
import { columnsOf } from '../../main/index/search/event-texts.ts';
import { fillSearch } from '../../main/index/search/fill.ts';
import { scoresOf } from '../../main/index/search/relevance.ts';
import { searchSessions } from '../../main/index/search/search.ts';
import { dueSegments } from '../../main/index/search/segments/merge.ts';
import { listSegments } from '../../main/index/search/segments/segment-rows.ts';
import { WordIndex } from '../../main/index/search/word-index.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { wordsOf } from '../../shared/search/words.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, transcriptPath, turns } from '../support/transcript.ts';

function fill(db, characters = 1e7) {
  while (!fillSearch(db, { characters, share: 0, shares: 1 }).isOver);
}

const line = (session, uuid, type, content) => ({
  ...turns(session, 1)[0],
  type,
  uuid: `${session}-${uuid}`,
  parentUuid: undefined,
  message: { role: type, content },
});
const said = (session, n, text) => line(session, `s${n}`, 'assistant', [{ type: 'text', text: `. ${text}` }]);
const called = (session, n, name, input) =>
  line(session, `c${n}`, 'assistant', [{ type: 'tool_use', id: `${session}-t${n}`, name, input }]);
const answered = (session, n, content) =>
  line(session, `r${n}`, 'user', [{ type: 'tool_result', tool_use_id: `${session}-t${n}`, content }]);

/** SQLite's own full-text search over the events as they are now. */
function referenceFor(db) {
  const reference = openDatabase(':memory:');
  onTestFinished(() => reference.close());
  reference.exec(`CREATE VIRTUAL TABLE events USING fts5 (body, call, file, tokenize = 'ascii')`);
  const insert = reference.prepare('INSERT INTO events (rowid, body, call, file) VALUES (?, ?, ?, ?)');
  for (const { session, seq } of db.prepare('SELECT session, seq FROM events WHERE NOT inherited').all()) {
    const { body, isLarge } = bodyReader(db, session)(seq);
    insert.run(BigInt(session * 1e6 + seq), ...columnsOf(body, isLarge));
  }
  const query = reference.prepare('SELECT rowid, -bm25(events, 1, 3, 3) FROM events WHERE events MATCH ?').raw();
  return ({ words, isPrefix }, where) =>
    query.all(`${where === 'files' ? 'file : ' : ''}"${words.join(' ')}"${isPrefix ? '*' : ''}`);
}

/** As the reference gives them: each event's number and score. */
function finderFor(db) {
  const index = new WordIndex(db);
  const starts = new Map(db.prepare('SELECT slot, session * 1000000 + block * 64 FROM search_slots').raw().all());
  return (term, where) => {
    const { rows } = index.find(term, where);
    const scores = scoresOf(index, rows, [term]);
    const found = Array.from(rows, (row, at) => [starts.get(Math.floor(row / 64)) + (row % 64), scores[at]]);
    return found.sort(([a], [b]) => a - b);
  };
}

const eventsIn = (found) => found.map(([event]) => event);

// Words on each side of every length at which the index treats them differently, and many that share a head.
const LONG = 'abcdefghijklmnopqrstuvwxyz0123456789'.repeat(5);
const word = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom('a', 'the', 'The', 'then', 'b2', 'é', 'straße', '語', '語学', 'Ωmega', '𐐀') },
  { weight: 2, arbitrary: fc.stringMatching(/^[abc]{1,6}$/) },
  { weight: 2, arbitrary: fc.stringMatching(/^[a-z0-9]{3,14}$/) },
  fc
    .tuple(fc.constantFrom(3, 4, 7, 8, 10, 11, 12, 31, 127), fc.constantFrom('', 'x', 'y'))
    .map(([n, end]) => LONG.slice(0, n) + end),
);
const text = fc
  .array(fc.tuple(word, fc.constantFrom(' ', ' ', '_', '/', '.\n', '—', '\0')), {
    minLength: 1,
    maxLength: 40,
    size: 'max',
  })
  .map((pairs) => pairs.flat().join(''));

/** Runs of words from the texts, whole and cut short, and the same backwards, which few texts have. */
function termsIn(texts) {
  return texts.flatMap((each, at) => {
    const all = wordsOf(each);
    const words = all.slice(at % all.length).slice(0, 1 + (at % 4));
    const start = [...words.at(-1)].slice(0, 1 + (at % 6)).join('');
    return [
      { words, isPrefix: false },
      { words: words.toReversed(), isPrefix: false },
      { words: [...words.slice(0, -1), start], isPrefix: true },
    ];
  });
}

function linesOf(session, texts, from = 0) {
  return texts.flatMap((each, index) => {
    const at = from + index;
    if (at % 3 === 0) return [said(session, at, each)];
    const call = at % 3 === 1 ? ['Bash', { command: each }] : ['Read', { file_path: `/${each}` }];
    // The result of the call before, so that an event changes after it has been indexed.
    return [called(session, at, ...call), ...(at % 3 === 2 ? [answered(session, at - 1, each.toUpperCase())] : [])];
  });
}

test.each([1e7, 60_000])('finds and scores as FTS5 does, in slices of %i characters', async (characters) => {
  const texts = fc.sample(text, { seed: 7, numRuns: 900 });
  const home = scratch();
  putTranscript(home, 'one', linesOf('one', texts.slice(0, 600)));
  putTranscript(home, 'two', [said('two', 'large', texts.join(' ').repeat(4)), ...linesOf('two', texts.slice(600))]);
  const { db } = await indexHome(home);
  fill(db, characters);
  expect(db.prepare('SELECT count(*) FROM search_leaves').pluck().get()).toBeGreaterThan(10);
  const [find, reference] = [finderFor(db), referenceFor(db)];
  const rounded = (found) => found.map(([event, score]) => `${event} ${score.toPrecision(9)}`);
  let hits = 0;
  for (const term of termsIn(texts.slice(500, 700))) {
    const expected = reference(term);
    hits += expected.length;
    expect(rounded(find(term)), JSON.stringify(term)).toEqual(rounded(expected));
    expect(eventsIn(find(term, 'files')), JSON.stringify(term)).toEqual(eventsIn(reference(term, 'files')));
  }
  expect(hits).toBeGreaterThan(10_000);
});

test('finds what FTS5 finds through appends, rewrites and deletions, and keeps its segments few', async () => {
  const texts = fc.sample(text, { seed: 8, numRuns: 240 });
  const home = scratch();
  const sessions = ['one', 'two', 'three'];
  const written = new Map();
  const { db, refresh } = await indexHome(home);
  for (const [step, each] of texts.entries()) {
    const session = sessions[step % sessions.length];
    const count = step % 50 === 49 ? 0 : (written.get(session) ?? 0);
    if (step % 70 === 69) rmSync(transcriptPath(home, session));
    else if (count === 0) putTranscript(home, session, linesOf(session, [each]));
    else appendFileSync(transcriptPath(home, session), asText(linesOf(session, [each], count)));
    written.set(session, step % 70 === 69 ? 0 : count + 1);
    await refresh();
    fill(db);
    expect(listSegments(db).length).toBeLessThan(16);
    if (step % 10 !== 9) continue;
    const [find, reference] = [finderFor(db), referenceFor(db)];
    for (const term of termsIn(texts.slice(Math.max(0, step - 30), step + 1)))
      expect(eventsIn(find(term)), `${step} ${JSON.stringify(term)}`).toEqual(eventsIn(reference(term)));
  }
});

test('the words of a session that is appended to line by line are indexed only a few times each', () => {
  let segments = [];
  let indexedAgain = 0;
  const segmentOf = (events) => ({ events, standing: events, characters: events * 300 });
  for (let appended = 0; appended < 50_000; appended++) {
    segments.push(segmentOf(1));
    const due = dueSegments(segments);
    if (due.length === 0) continue;
    const events = due.reduce((sum, each) => sum + each.events, 0);
    segments = [...segments.filter((each) => !due.includes(each)), segmentOf(events)];
    indexedAgain += events;
    expect(segments.length).toBeLessThan(25);
  }
  expect(indexedAgain / 50_000).toBeLessThan(8);
});

const hasWord = (db, sought) =>
  db.prepare('SELECT 1 FROM search_leaves WHERE instr(packed, ?)').get(Buffer.from(sought)) !== undefined;

/** Enough events to be most of a segment that it shares with one or two more. */
function putLarge(home, words) {
  const lines = [0, 1, 2].map((at) => said('large', at, words));
  putTranscript(home, 'large', lines);
}

/** The clock moves when the write lock has been taken, and before anything is written. */
function deleteAtNextWrite(db, key) {
  db.exec(
    `CREATE TEMP TRIGGER meanwhile AFTER UPDATE ON ${CLOCK} BEGIN DELETE FROM sessions WHERE key = '${key}'; END`,
  );
}

test('a segment is made anew once most of it has gone, and goes with its last event', async () => {
  const home = scratch();
  putTranscript(home, 'small', [said('small', 0, 'remains')]);
  putLarge(home, 'vanishes');
  const { db, refresh } = await indexHome(home);
  const after = async (session) => {
    if (session) rmSync(transcriptPath(home, session));
    await refresh();
    fill(db);
    return [hasWord(db, 'vanishes'), hasWord(db, 'remains'), listSegments(db).length];
  };
  expect([await after(), await after('large'), await after('small')]).toEqual([
    [true, true, 1],
    [false, true, 1],
    [false, false, 0],
  ]);
});

test('forgetting also removes the words that a session had before it was rewritten', async () => {
  const home = scratch();
  putTranscript(home, 'other', turns('other', 5));
  putTranscript(home, 'private', [said('private', 0, 'earlierword')]);
  const { db, engine, refresh, sessions, dataDir } = await indexHome(home);
  fill(db);
  putTranscript(home, 'private', [said('private', 1, 'laterword')]);
  await refresh();
  fill(db);
  expect([hasWord(db, 'earlierword'), hasWord(db, 'laterword')]).toEqual([true, true]);
  await engine.run('forget', sessions().find(({ nativeId }) => nativeId === 'private').id);
  const file = readFileSync(join(dataDir, 'index.db'));
  expect(['earlierword', 'laterword'].filter((each) => file.includes(each))).toEqual([]);
  fill(db);
  expect(finderFor(db)({ words: ['answer'], isPrefix: false })).toHaveLength(5);
});

test('no word is written of a session that goes while its slice is being built', async () => {
  const home = scratch();
  putTranscript(home, 'other', [said('other', 0, 'remains')]);
  putTranscript(home, 'private', [said('private', 0, 'vanishes')]);
  const { db } = await indexHome(home);
  deleteAtNextWrite(db, 'private');
  fill(db);
  expect([hasWord(db, 'vanishes'), hasWord(db, 'remains')]).toEqual([false, true]);
});

test('nor of one that goes while segments are being merged', async () => {
  const home = scratch();
  putTranscript(home, 'private', [said('private', 0, 'vanishes')]);
  putTranscript(home, 'other', [said('other', 0, 'remains')]);
  putLarge(home, 'filler');
  const { db, refresh } = await indexHome(home);
  fill(db);
  rmSync(transcriptPath(home, 'large'));
  await refresh();
  deleteAtNextWrite(db, 'private');
  const before = listSegments(db).map(({ firstSlot }) => firstSlot);
  fill(db);
  expect(listSegments(db).map(({ firstSlot }) => firstSlot)).toEqual(before);
  fill(db);
  expect([hasWord(db, 'vanishes'), hasWord(db, 'remains')]).toEqual([false, true]);
});

test('full slices are not merged, however few words they have', () => {
  const full = { events: 100, standing: 100, characters: 12_000_000, texts: 100, positions: 200 };
  expect(dueSegments(Array(20).fill(full))).toEqual([]);
});

test('a giant word is found by its beginning, and is neither kept whole nor read for its neighbours', async () => {
  const home = scratch();
  putTranscript(home, 'one', [said('one', 0, `aaa ${'b'.repeat(1_000_000)} ccc`)]);
  const { db } = await indexHome(home);
  fill(db);
  expect(finderFor(db)({ words: ['aaa', 'bbbbb'], isPrefix: true })).toHaveLength(1);
  const sizes = db.prepare('SELECT length(packed) >> 10 FROM search_leaves WHERE last_head >= 0 ORDER BY last_head');
  expect(sizes.pluck().all()).toEqual([0, 32, 0]);
});

test('an event that changed long after its neighbours keeps its place among the hits', async () => {
  const home = scratch();
  const later = Array.from({ length: 70 }, (_, at) => called('one', at + 1, 'Bash', { command: 'make' }));
  const path = putTranscript(home, 'one', [
    called('one', 0, 'Bash', { command: 'make' }),
    ...later,
    said('one', 0, 'done'),
  ]);
  const { db, engine, refresh } = await indexHome(home);
  fill(db);
  appendFileSync(path, asText([answered('one', 0, '')]));
  await refresh();
  fill(db);
  expect(listSegments(db)).toHaveLength(2);
  const hits = async (query) =>
    (await engine.run('search', { query, hitsPerSession: 3 })).sessions[0].hits.map(({ seq }) => seq);
  expect([await hits('make '), await hits('make done ')]).toEqual([
    [0, 1, 2],
    [71, 0],
  ]);
});

test('forgetting a session does not depend on the blocks of others', async () => {
  const home = scratch();
  putTranscript(home, 'other', turns('other', 5));
  putTranscript(home, 'private', [said('private', 0, 'vanishes')]);
  const { db, engine, sessions } = await indexHome(home);
  fill(db);
  const { id, n } = sessions().find(({ nativeId }) => nativeId === 'private');
  db.prepare('UPDATE blocks SET packed = zeroblob(9) WHERE session != ?').run(n);
  expect((await engine.run('forget', id)).sessions).toMatchObject([{ id }]);
  expect(hasWord(db, 'vanishes')).toBe(false);
});

test('a search in damaged leaves is right, or fails as one in a damaged database does', async () => {
  const texts = fc.sample(text, { seed: 9, numRuns: 90 });
  const home = scratch();
  putTranscript(home, 'one', linesOf('one', texts));
  const { db, dataDir } = await indexHome(home);
  fill(db);
  const leaves = db.prepare('SELECT rowid, packed FROM search_leaves').raw().all();
  const store = db.prepare('UPDATE search_leaves SET packed = ? WHERE rowid = ?');
  const search = (index) => searchSessions(index, { query: 'the "a b2" ab' }, 0);
  const sound = JSON.stringify(search(db));
  const outcomes = new Set();
  const damage = fc.tuple(fc.nat(), fc.nat(), fc.uint8Array({ minLength: 1, maxLength: 400, size: 'max' }));
  for (const [which, where, noise] of fc.sample(damage, { seed: 10, numRuns: 300 })) {
    const [rowid, packed] = leaves[which % leaves.length];
    const damaged = Buffer.from(packed);
    Buffer.from(noise).copy(damaged, where % packed.length);
    store.run(damaged, rowid);
    // A connection of its own, which has kept no sound layout.
    const fresh = openIndex(dataDir, 'later');
    try {
      outcomes.add(JSON.stringify(search(fresh)) === sound ? 'right' : 'wrong');
    } catch (error) {
      outcomes.add(error.code ?? error.message);
    }
    fresh.close();
    store.run(packed, rowid);
  }
  outcomes.delete('right');
  expect([...outcomes]).toEqual(['SQLITE_CORRUPT']);
});
