import { localDay, plural } from '../../../shared/format.ts';
import { type MarkedText, runsOf, type SearchResults, type SessionHits } from '../../../shared/search/results.ts';
import { baseName, oneLine } from '../../../shared/text.ts';
import { SEARCH_STAGE } from '../../engine/stages.ts';
import { warnOfBacklog } from '../backlog-note.ts';
import { withEngine, withProgress } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson, warn } from '../output.ts';
import { recoveredMark } from '../short-copy-note.ts';
import { warnOfShrunkFiles } from '../shrunk-note.ts';

type Options = GlobalOptions & { readonly all?: boolean; readonly limit?: number };

const USUAL = { limit: 10, hitsPerSession: 3 };

/** Other commands filter with these flags. Here, as any flag can be what is sought, they are words. */
const OPERATOR_OF_FLAG = new Map([
  ['--harness', 'harness:NAME'],
  ['--project', 'project:NAME'],
  ['--model', 'model:NAME'],
  ['--since', 'after:DATE'],
  ['--until', 'before:DATE'],
]);

function flagNotes(words: readonly string[]): string[] {
  return [...OPERATOR_OF_FLAG]
    .filter(([flag]) => words.some((word) => word.split('=')[0] === flag))
    .map(([flag, operator]) => `${flag} was searched for as a word. To filter, write ${operator}.`);
}

function marked(text: MarkedText): string {
  return runsOf(text)
    .map((run) => paint(run.text, run.isMarked ? ['bold', 'underline'] : undefined))
    .join('');
}

function linesOf({ session, titleMarks, isSpread, matches, hits }: SessionHits): string[] {
  const facts = [
    session.harness,
    session.project && oneLine(baseName(session.project), 40),
    session.updatedAt && localDay(Date.parse(session.updatedAt)),
    session.relation,
    session.sourceGone && recoveredMark(session),
    isSpread && 'the words are in separate places',
  ];
  const title = marked({ text: session.title, marks: titleMarks });
  return [
    `${paint(session.id.slice(0, 8), 'yellow')}  ${title}  ${paint(facts.filter(Boolean).join(' · '), 'dim')}`,
    ...hits.map(({ type, snippet }) => `  ${paint(type.padEnd(10), 'dim')} ${marked(snippet)}`),
    ...(matches > hits.length ? [paint(`  and ${plural(matches - hits.length, 'more event')}`, 'dim')] : []),
  ];
}

/** One row for each hit, and one for a session that matches only as a whole. All conversation comes before any tool. */
function rowsOf({ sessions, otherForms }: SearchResults): object[] {
  const ranked = sessions.flatMap(({ session, hits, isSpread }) => {
    const rowOf = (snippet: string, type: string, seq: number | null): object => ({
      sessionId: session.id,
      snippet,
      type,
      seq,
      title: session.title,
      harness: session.harness,
      ...(isSpread && { spread: true }),
      ...(otherForms && { otherForms: true }),
    });
    if (hits.length === 0) return [{ tier: 0, row: rowOf(session.title, 'title', null) }];
    return hits.map(({ snippet, type, seq, isConversation }) => ({
      tier: (isSpread ? 2 : 0) + (isConversation ? 0 : 1),
      row: rowOf(snippet.text, type, seq),
    }));
  });
  return ranked.sort((a, b) => a.tier - b.tier).map(({ row }) => row);
}

export function run(options: Options, ...words: string[]): Promise<void> {
  const limits = options.all ? { limit: options.limit } : { ...USUAL, limit: options.limit ?? USUAL.limit };
  return withEngine(options, async (engine) => {
    warnOfShrunkFiles(engine.context);
    await withProgress(engine, () => engine.indexer.runStages([SEARCH_STAGE], 'asked'));
    const results = await engine.run('search', { query: words.join(' '), ...limits });
    const { sessions, total, notes } = results;
    for (const note of [...flagNotes(words), ...notes]) warn(note);
    if (options.json) await printJson(rowsOf(results));
    else await print(sessions.map((found) => linesOf(found).join('\n')).join('\n\n') || 'Nothing found.');
    if (total > sessions.length) warn(`${plural(total, 'session')} match: add --all or --limit for the rest.`);
    warnOfBacklog(engine.context, options);
  });
}
