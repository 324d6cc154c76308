import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HARNESSES } from '../../main/harnesses/registry.ts';
import { sourceReport } from '../../main/index/query/problems.ts';
import { SCHEMA } from '../../main/index/schema.ts';
import { readJob } from '../../main/index/source-rows.ts';
import { indexSource } from '../../main/index/write/index-source.ts';
import { collect, liveAccess } from '../../main/stores/access.ts';
import { contentOf } from '../../main/stores/read-part.ts';
import { isFilePart } from '../../main/stores/source.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { EVERY_STEP } from '../support/every-step.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const ODD_VALUES = [
  undefined,
  null,
  true,
  0,
  -1,
  0.5,
  1e308,
  '',
  '__proto__',
  'constructor',
  '{',
  '\ud800',
  [],
  [null],
  [[]],
  {},
  { type: 'x' },
];

/** Every place in some records, as a holder and a key. */
function placesIn(holder) {
  return Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(value && typeof value === 'object' ? placesIn(value) : []),
  ]);
}

/** A source's content as values that can be changed: by part, its records. */
async function valuesOf(source, access) {
  const values = {};
  for (const part of source.parts) {
    values[part.name] = [];
    if (!isFilePart(part))
      for await (const { ref, value } of access.records(part)) values[part.name].push({ ref, value });
    else if (part.format !== 'opaque') {
      const text = (await collect(contentOf(part, access, 0, () => {}))).toString();
      const pieces =
        part.format === 'json' ? [text] : text.split('\n').filter((line) => line || part.format !== 'jsonl');
      values[part.name] = pieces.map((piece) => ({
        value: part.format.startsWith('json') ? JSON.parse(piece) : piece,
      }));
    }
  }
  return values;
}

function mutate(values, [where, what, how]) {
  const lists = Object.values(values).filter((records) => records.length > 0);
  const records = lists[how % 4 === 0 ? where % lists.length : 0];
  if (how < 10) records.splice(what % records.length, 0, structuredClone(records[where % records.length]));
  else if (how < 20 && records.length > 1) records.splice(where % records.length, 1);
  else {
    const places = records.flatMap((record) =>
      placesIn(record).filter(([holder, key]) => holder !== record.ref && (holder !== record || key === 'value')),
    );
    const [holder, key] = places[where % places.length];
    const borrowed = places[what % places.length];
    holder[key] = structuredClone(how < 40 ? borrowed[0][borrowed[1]] : ODD_VALUES[what % ODD_VALUES.length]);
  }
}

function asSource(source, values) {
  const write = (part) => (record) =>
    part.format.startsWith('json') ? JSON.stringify(record.value ?? null) : String(record.value);
  const files = new Map(
    source.parts
      .filter(isFilePart)
      .map((part) => [part.name, Buffer.from(`${values[part.name].map(write(part)).join('\n')}\n`)]),
  );
  return {
    source: {
      ...source,
      parts: source.parts.map((part) =>
        isFilePart(part) ? { ...part, compression: undefined, size: files.get(part.name).length } : part,
      ),
    },
    access: {
      latest: (same) => same,
      bytes: (part, start, end) => [files.get(part.name).subarray(start, end)],
      records: (part) => JSON.parse(JSON.stringify(values[part.name])),
    },
  };
}

const index = fc.noBias(fc.nat(1_000_000));
const mutations = fc.array(fc.tuple(index, index, fc.noBias(fc.nat(99))), { minLength: 1, maxLength: 25, size: 'max' });

test.each(HARNESSES.map((harness) => [harness.id, harness]))(
  '%s decodes mutated records without a fault',
  async (id, harness) => {
    const home = scratch();
    await writeSample(home, id, EVERY_STEP);
    const indexed = await indexHome(home);
    const job = readJob(indexed.db, indexed.sessions().find(({ relation }) => relation === null).source);
    const original = await valuesOf(job.source, liveAccess(harness.readRows));
    const scope = {
      harness,
      pricer: await indexed.engine.context.pricer(),
      projectOf: (cwd) => cwd,
      route: (key) => ({ key }),
    };

    await fc.assert(
      fc.asyncProperty(mutations, async (changes) => {
        const values = structuredClone(original);
        for (const change of changes) mutate(values, change);
        const { source, access } = asSource(job.source, values);
        const db = openDatabase(':memory:').exec(SCHEMA);
        try {
          await indexSource({ ...scope, db, access }, source);
          expect(
            sourceReport(db, 1).problems.filter(({ message }) => /not be decoded|Cannot be read/.test(message)),
          ).toEqual([]);
          const unsound = `SELECT key FROM requests WHERE min(input, output, coalesce(cache_read, 0), coalesce(cache_write, 0)) < 0
          UNION ALL SELECT key FROM events WHERE at NOT BETWEEN 0 AND 8.64e15
          UNION ALL SELECT key FROM sessions WHERE started_at NOT BETWEEN 0 AND 8.64e15 OR updated_at NOT BETWEEN 0 AND 8.64e15`;
          expect(db.prepare(unsound).all()).toEqual([]);
        } finally {
          db.close();
        }
      }),
      { seed: 9, numRuns: Number(process.env.MUTATION_RUNS ?? 100), endOnFailure: true },
    );
  },
);
