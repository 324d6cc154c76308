/** Reads and scores the model-written, model-labelled examples. docs/drop-report.md describes their markup. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDropReport } from '../../main/analysis/drops/report.ts';
import { bareWords } from '../../main/analysis/text/wording.ts';
import { isLost } from '../../shared/audit.ts';
import { compaction, history, prompt, reply, SESSION } from './history.ts';

const FOLDER = 'test/analysis/examples';
const KINDS = { c: 'constraint', d: 'decision', t: 'todo', f: 'fact' };
const VERDICTS = { k: 'kept', a: 'altered', d: 'dropped' };

function filesIn(folder) {
  return readdirSync(join(FOLDER, folder))
    .sort()
    .map((file) => ({ name: file.replace('.txt', ''), text: readFileSync(join(FOLDER, folder, file), 'utf8') }));
}

/** Things that a user or an agent might say, each with its kind or `none`. */
export function readSentences() {
  return filesIn('sentences').flatMap(({ name, text }) =>
    text
      .trim()
      .split(/\r?\n/)
      .map((sentence) => ({
        speaker: name.startsWith('agent-') ? 'agent' : 'user',
        kind: name.replace('agent-', ''),
        sentence,
      })),
  );
}

/** `cued` ones were at hand when the cues were written. The writers of `independent` and `held-out` ones never saw the code. */
export function readConversations(...origins) {
  return origins.flatMap((origin) =>
    filesIn(origin).flatMap(({ text }) =>
      text
        .split(/^# .*\r?\n(?=u: )/m)
        .slice(1)
        .map((block) => ({ origin, ...conversationOf(block) })),
    ),
  );
}

function conversationOf(block) {
  const [talk, marked] = block.trim().split(/^S: /m);
  const unmarked = (text) => text.replace(/‹\d›/g, '');
  const links = [...marked.matchAll(/‹(\d)›/g)].map((mark) => ({
    id: mark[1],
    at: unmarked(marked.slice(0, mark.index)).length,
  }));
  const labels = [...talk.matchAll(/«([cdtf])([kad])(\d?) ([^»]*)»/g)].map(([, kind, verdict, id, quote]) => ({
    kind: KINDS[kind],
    verdict: VERDICTS[verdict],
    quote,
    /** Offsets into the summary of the passages that speak of it. */
    evidence: links.filter((link) => link.id === id).map(({ at }) => at),
  }));
  const messages = talk.split(/^(?=[ua]: )/m).map((turn) => {
    const text = turn.slice(3).replace(/«\w+ |»/g, '');
    return (turn.startsWith('u') ? prompt : reply)(text.trim());
  });
  return { messages, summary: unmarked(marked), labels };
}

/** Whether a text has most of a label's words, without being the whole message around it. */
export function covers(text, { quote }) {
  const [has, wanted] = [text, quote].map((each) => bareWords(each.replace(/\p{Script=Han}/gu, ' $& ')).split(' '));
  const shared = wanted.filter((word) => has.includes(word)).length;
  return shared >= 0.6 * wanted.length && has.length <= Math.max(3 * wanted.length, wanted.length + 20);
}

/** Each label with the items that were reported for it, and each item with its labels. */
export function outcomesOf({ messages, summary, labels }) {
  const [{ items }] = buildDropReport(history(...messages, compaction(summary)), SESSION).compactions;
  return {
    labels: labels.map((label) => ({ ...label, found: items.filter(({ text }) => covers(text, label)) })),
    items: items.map((item) => ({ ...item, found: labels.filter((label) => covers(item.text, label)) })),
  };
}

export function scoreOf(outcomes) {
  const share = (all, test) => all.filter(test).length / all.length;
  const [labels, items] = [outcomes.flatMap((each) => each.labels), outcomes.flatMap((each) => each.items)];
  const [recall, precision] = [labels, items].map((all) =>
    share(all.filter(isLost), ({ found }) => found.some(isLost)),
  );
  const rules = labels.filter(({ kind }) => kind === 'constraint');
  return {
    lossF1: (2 * recall * precision) / (recall + precision),
    recall,
    precision,
    rulesFound: share(rules, ({ found }) => found.length > 0),
  };
}
