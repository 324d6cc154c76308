import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HARNESSES } from '../../main/harnesses/registry.ts';
import { deleteIndex } from '../../main/index/database.ts';
import { PIXEL, EVERY_STEP as STEPS, TODOS } from '../support/every-step.ts';
import { gist, indexHome, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const editBlock = ({ path, before, after }) =>
  [path, '```', '<<<<<<< SEARCH', before, '=======', after, '>>>>>>> REPLACE', '```'].join('\n');

/** The events that the steps stand for, in a format with these gaps. */
function expectedGists(gaps) {
  const outcome = (step) => (gaps.includes('outcomes') ? 'none' : step.exitCode ? 'failed' : 'ok');
  return STEPS.filter(({ kind }) => !gaps.includes(kind)).flatMap((step) => {
    if (step.kind === 'edit' && gaps.includes('editCalls')) return [`reply: ${editBlock(step)}`, `edit ${step.path}`];
    if (step.kind === 'compaction') return `compaction: ${step.summary}`;
    if ('text' in step) return `${step.kind}: ${step.text}`;
    if (step.kind === 'shell') return `shell ${step.command} ${outcome(step)}`;
    return { todos: 'todo', subagent: 'delegate' }[step.kind] ?? `${step.kind} ${step.path}`;
  });
}

function conversation(events) {
  return events
    .filter(({ kind, tool }) => kind !== 'context' && kind !== 'notice' && tool?.action !== 'other')
    .map((event) => {
      if (event.kind !== 'tool' || event.tool.action === 'shell') return gist(event);
      return [event.tool.action, event.tool.path?.replace(/^.*(?=src\/)/, '')].filter(Boolean).join(' ');
    });
}

function filesUnder(home) {
  const paths = readdirSync(home, { recursive: true }).map((name) => join(home, name));
  return paths.filter((path) => statSync(path).isFile() && !/-(shm|wal)$/.test(path)).sort();
}

/** All that a user can see of an index, without what depends on when it was written. */
function snapshot(indexed) {
  const byPlace = (a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b));
  return indexed.sessions().map(({ n: _n, source: _source, revision: _revision, ...session }) => ({
    session: { ...session, cost: session.cost.usd?.toFixed(9) },
    events: indexed.events(session).map((event) => ({ ...event, records: event.records.toSorted(byPlace) })),
  }));
}

const mainOf = (indexed) => indexed.sessions().find(({ relation }) => relation !== 'subagent');

describe.each(HARNESSES.map((harness) => [harness.id, harness]))('%s', (id, harness) => {
  async function written(steps = STEPS) {
    const home = scratch();
    const sample = await writeSample(home, id, steps, { title: 'Clamp the zoom level' });
    return { home, sample, gaps: (await harness.sampleWriter()).gaps };
  }

  test('the same conversation gives the same events', async () => {
    const { home, sample, gaps } = await written();
    const indexed = await indexHome(home);
    const session = mainOf(indexed);
    const events = indexed.events(session);
    const call = (action) => events.find(({ tool }) => tool?.action === action);

    expect(indexed.problems()).toEqual([]);
    expect(indexed.report(session).unknown).toEqual([]);
    expect(conversation(events)).toEqual(expectedGists(gaps));
    expect(session).toMatchObject({ harness: id, nativeId: sample.nativeId, usage: sample.usage, parentId: null });
    expect(session.usage === null).toBe(gaps.includes('usage'));
    expect(session.title).toMatch(gaps.includes('titles') ? /^The map zooms/ : /^Clamp the zoom level$/);
    expect(call('shell').tool.exitCode).toBe(gaps.includes('exitCodes') ? undefined : 2);
    expect(call('shell').text.includes('expected 22')).toBe(!gaps.includes('outcomes'));
    expect(JSON.stringify(call('edit').tool.edits)).toContain('Math.min(22, level + 1)');
    expect(call('todo')?.tool.todos).toEqual(gaps.includes('todos') ? undefined : TODOS);
    const children = indexed.sessions().filter(({ parentId }) => parentId === session.id);
    expect(children.map((child) => conversation(indexed.events(child)))).toEqual(
      gaps.includes('subagent') ? [] : [['prompt: Find other zoom limits.', 'reply: There are none.']],
    );
  });

  test('every record and image behind an event can be read again', async () => {
    const { home, gaps } = await written();
    const indexed = await indexHome(home);
    const session = mainOf(indexed);
    const images = [];
    for (const { records, seq, images: refs = [] } of indexed.events(session)) {
      expect(records[0].role).toBe('original');
      for (const ref of records)
        expect((await indexed.engine.run('rawRecord', { id: session.id, ref })).text).not.toBe('');
      for (const index of refs.keys()) images.push(await indexed.engine.run('image', { id: session.id, seq, index }));
    }
    expect(images.map(({ bytes }) => Buffer.from(bytes).toString('base64'))).toEqual(
      gaps.includes('images') ? [] : [PIXEL],
    );
  });

  test('a rewind marks the turn that it undid, where the format keeps one', async () => {
    const turn = (text) => [
      { kind: 'prompt', text },
      { kind: 'reply', text: `Done: ${text}` },
    ];
    const { home, gaps } = await written([...turn('one'), ...turn('two'), { kind: 'rewind' }, ...turn('three')]);
    const indexed = await indexHome(home);
    const undone = indexed.sessions().flatMap((session) => indexed.events(session).filter((event) => event.abandoned));
    expect(conversation(undone).map((line) => line.replace(' (inherited)', ''))).toEqual(
      gaps.includes('rewind') ? [] : ['prompt: two (abandoned)', 'reply: Done: two (abandoned)'],
    );
  });

  test('following a store as it grows equals reading it afresh', async () => {
    const { home } = await written(STEPS.slice(0, 1));
    const followed = await indexHome(home);
    for (let length = 2; length <= STEPS.length; length++) {
      await writeSample(home, id, STEPS.slice(0, length), { title: 'Clamp the zoom level' });
      await followed.archive();
    }
    expect(snapshot(followed)).toEqual(snapshot(await indexHome(home)));
  });

  test('reading changes no file, and a second pass reads and writes nothing', async () => {
    const { home } = await written();
    const contents = () => filesUnder(home).map((path) => [path, readFileSync(path, 'base64')]);
    const before = contents();
    const indexed = await indexHome(home);
    const work = () => [indexed.engine.indexer.bytesRead, indexed.engine.version];
    const afterFirst = work();
    await indexed.refresh();
    expect(work()).toEqual(afterFirst);
    expect(contents()).toEqual(before);
  });

  test('the archive alone gives the same sessions, and puts the same files back', async () => {
    const { home } = await written();
    const live = await indexHome(home);
    await live.archive();
    const expected = snapshot(live).map(({ session, events }) => ({
      session: { ...session, sourceGone: true },
      events,
    }));
    const originals = new Map(filesUnder(home).map((path) => [path, readFileSync(path, 'base64')]));
    await live.engine.close();
    for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true });
    deleteIndex(live.dataDir);

    const kept = await indexHome(home, { dataDir: live.dataDir });
    expect(snapshot(kept)).toEqual(expected);
    const { id: sessionId } = mainOf(kept);
    const obstacle = await kept.engine.run('restoreObstacle', sessionId);
    if (obstacle) return expect(obstacle).toMatch(/in (a database|one file), which Carryover never writes to/);
    const { written: paths } = await kept.engine.run('restore', sessionId);
    expect(filesUnder(home).map((path) => readFileSync(path, 'base64'))).toEqual(
      paths.toSorted().map((path) => originals.get(path)),
    );
    await kept.refresh();
    expect(kept.sessions().map(({ sourceGone }) => sourceGone)).toEqual(expected.map(() => false));
  });

  test('a cut store gives its complete records or names the problem', async () => {
    const { home, gaps } = await written();
    const said = (lines) => lines.filter((line) => /^(prompt|reply):/.test(line));
    const [largest] = filesUnder(home).sort((a, b) => statSync(b).size - statSync(a).size);
    for (const share of [0, 0.13, 0.37, 0.5, 0.71, 0.93]) {
      const copy = scratch();
      cpSync(home, copy, { recursive: true });
      truncateSync(largest.replace(home, copy), Math.floor(statSync(largest).size * share));
      const indexed = await indexHome(copy);
      const session = indexed.sessions().find(({ relation }) => relation !== 'subagent');
      const got = session ? said(conversation(indexed.events(session))) : [];
      const problems = indexed.problems();
      expect(problems.filter(({ path, message }) => !path.startsWith(copy) || /not be decoded/.test(message))).toEqual(
        [],
      );
      if (got.length === 0) expect(problems).not.toEqual([]);
      // A format without record boundaries can end inside a text.
      expect(got.map((line, at) => said(expectedGists(gaps))[at]?.startsWith(line))).not.toContain(false);
    }
  });
});
