import { passagesOf } from '../../main/analysis/drops/passages.ts';
import { candidatesOf, wordingSigns } from '../../main/analysis/drops/signs.ts';
import { extractDurableItems } from '../../main/analysis/durable/extract.ts';
import { OUTCOMES, signsOfUtterance } from '../../main/analysis/durable/kinds.ts';
import { utterancesOf } from '../../main/analysis/durable/statements.ts';
import { covers } from '../../test/support/audit-examples.ts';
import { history } from '../../test/support/history.ts';
import { regress } from './regression.js';

/** There are thousands of word patterns and a few dozen named signs, so patterns are held closer to zero. */
const PENALTY = { named: 0.3, kindPattern: 2, matchPattern: 6 };
const isPattern = (name) => /[~^ ]/.test(name);

/** Which kind of item an utterance is, if any. */
export function fitKinds(conversations, sentences) {
  const examples = [...conversations.flatMap(utterancesIn), ...sentences.flatMap(utterancesOfSentence)].map(
    ({ utterance, kind, source }) => {
      const signs = signsOfUtterance(utterance);
      return { source, options: OUTCOMES.map((outcome) => [[outcome, signs]]), right: [OUTCOMES.indexOf(kind)] };
    },
  );
  return regress(examples, OUTCOMES, (_, name) => (isPattern(name) ? PENALTY.kindPattern : PENALTY.named));
}

function utterancesIn(conversation) {
  const { messages, labels } = conversation;
  return messages.flatMap(({ kind, text }, at) =>
    (kind === 'prompt' ? utterancesOf(text, messages[at - 1]?.text ?? '') : []).flatMap((utterance) => {
      const label = labels.find((each) => covers(utterance.text, each));
      const isFragment = !label && labels.some(({ quote }) => quote.includes(utterance.text));
      return isFragment ? [] : { utterance, kind: label?.kind ?? 'none', source: conversation };
    }),
  );
}

/** A lone sentence is read as part of a session under way, by turns early and late in its message, and now and then in the first. */
function utterancesOfSentence({ sentence, kind }, index) {
  const utterances = utterancesOf(sentence, index % 5 === 0 && kind !== 'decision' ? '' : 'Done.');
  if (utterances.length > 1 && kind !== 'none') return [];
  return utterances.map((utterance) => ({ utterance: { ...utterance, position: index % 3 }, kind, source: sentence }));
}

/** Which passage of a summary speaks of an item. The last option, with no signs, is that none does. */
export function fitMatches(conversations) {
  const examples = conversations.flatMap((conversation) => {
    const events = history(...conversation.messages);
    const items = extractDurableItems(events);
    return candidatesOf(items, passagesOf(conversation.summary), events).flatMap((candidates, at) => {
      const { text, kind } = items[at];
      const label = conversation.labels.find((each) => covers(text, each));
      if (!label) return [];
      const isEvidence = ({ start, end }) => label.evidence.some((offset) => offset >= start && offset < end);
      const right = candidates.flatMap(({ passage }, index) => (isEvidence(passage) ? index : []));
      const options = candidates.map(({ signs, passage }) => [
        ['pair', signs],
        [kind, wordingSigns(passage)],
      ]);
      return { source: conversation, options: [...options, []], right: right.length > 0 ? right : [options.length] };
    });
  });
  const tables = ['pair', ...OUTCOMES.slice(1)];
  return regress(examples, tables, (table) => (table === 'pair' ? PENALTY.named : PENALTY.matchPattern));
}
