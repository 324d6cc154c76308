import alterationWeights from '../../main/analysis/drops/alteration-weights.json' with { type: 'json' };
import { departureSigns } from '../../main/analysis/drops/alterations.ts';
import matchWeights from '../../main/analysis/drops/match-weights.json' with { type: 'json' };
import { passagesOf } from '../../main/analysis/drops/passages.ts';
import { candidatesOf, wordingSigns } from '../../main/analysis/drops/signs.ts';
import agentWeights from '../../main/analysis/durable/agent-weights.json' with { type: 'json' };
import { extractDurableItems } from '../../main/analysis/durable/extract.ts';
import { OUTCOMES, signsOfUtterance } from '../../main/analysis/durable/kinds.ts';
import { utterancesOf } from '../../main/analysis/durable/statements.ts';
import userWeights from '../../main/analysis/durable/user-weights.json' with { type: 'json' };
import { covers } from '../../test/support/audit-examples.ts';
import { history } from '../../test/support/history.ts';
import { regress } from './regression.js';

/** The tables that the analysis has loaded, by their file under main/analysis. */
export const WEIGHT_FILES = {
  'durable/user-weights.json': userWeights,
  'durable/agent-weights.json': agentWeights,
  'drops/match-weights.json': matchWeights,
  'drops/alteration-weights.json': alterationWeights,
};

/** There are thousands of word patterns and a few dozen named signs, so patterns are held closer to zero. */
const PENALTY = { named: 0.8, pattern: 5, wording: 10 };
const isPattern = (name) => /[~^ ]/.test(name);

/**
 * A cue looks more reliable than it is in the conversations that it was written for. Those get a second table of named signs,
 * which takes up the difference and is thrown away.
 */
function partsOf(table, signs, { origin }) {
  if (origin !== 'cued') return [[table, signs]];
  return [
    [table, signs],
    [`cued ${table}`, new Map([...signs].filter(([name]) => !isPattern(name)))],
  ];
}

/** Replaces the loaded tables. Matching is fitted second, to the items that the new kinds give. */
export function fitTo(conversations, sentences) {
  Object.assign(userWeights, fitKinds('user', OUTCOMES, conversations, sentences));
  Object.assign(agentWeights, fitKinds('agent', ['none', 'decision', 'todo'], conversations, sentences));
  const items = conversations.flatMap(labelledItemsOf);
  Object.assign(matchWeights, fitMatches(items));
  Object.assign(alterationWeights, fitAlterations(items));
}

/** Which kind of item an utterance is, if any. */
function fitKinds(speaker, outcomes, conversations, sentences) {
  const examples = [
    ...conversations.flatMap((conversation) => utterancesIn(conversation, speaker)),
    ...sentences.filter((each) => each.speaker === speaker).flatMap(utterancesOfSentence),
  ]
    .filter(({ kind }) => outcomes.includes(kind))
    .map(({ utterance, kind, source }) => {
      const signs = signsOfUtterance(utterance);
      return {
        source,
        options: outcomes.map((outcome) => partsOf(outcome, signs, source)),
        right: [outcomes.indexOf(kind)],
      };
    });
  return regress(examples, outcomes, (_, name) => (isPattern(name) ? PENALTY.pattern : PENALTY.named));
}

function utterancesIn(conversation, speaker) {
  const { messages, labels } = conversation;
  return messages.flatMap(({ kind, text }, at) => {
    if ((kind === 'prompt') !== (speaker === 'user')) return [];
    const own = labels.filter(({ quote }) => text.includes(quote));
    return utterancesOf(text, speaker, messages[at - 1]?.text ?? '').flatMap((utterance) => {
      const label = own.find((each) => covers(utterance.text, each));
      const isFragment = !label && own.some(({ quote }) => quote.includes(utterance.text));
      return isFragment ? [] : { utterance, kind: label?.kind ?? 'none', source: conversation };
    });
  });
}

/** A lone sentence is read as part of a session under way, by turns early and late in its message, and now and then in the first. */
function utterancesOfSentence(source, index) {
  const { sentence, speaker, kind } = source;
  const opensSession = speaker === 'user' && index % 5 === 0 && kind !== 'decision';
  const utterances = utterancesOf(sentence, speaker, opensSession ? '' : 'Done.');
  if (utterances.length > 1 && kind !== 'none') return [];
  return utterances.map((utterance) => ({ utterance: { ...utterance, position: index % 3 }, kind, source }));
}

/** The items that were found and have a label, each with its candidate passages and the indexes of the right ones. */
function labelledItemsOf(conversation) {
  const events = history(...conversation.messages);
  const items = extractDurableItems(events);
  return candidatesOf(items, passagesOf(conversation.summary), events).flatMap((candidates, at) => {
    const label = conversation.labels.find((each) => covers(items[at].text, each));
    if (!label) return [];
    const isEvidence = ({ start, end }) => label.evidence.some((offset) => offset >= start && offset < end);
    const right = candidates.flatMap(({ passage }, index) => (isEvidence(passage) ? index : []));
    return { source: conversation, label, candidates, right };
  });
}

/** Which passage of a summary speaks of an item. The last option, with no signs, is that none does. */
function fitMatches(items) {
  const examples = items.map(({ source, candidates, right }) => {
    const options = candidates.map(({ claim, signs, passage }) => {
      const wording = wordingSigns(passage);
      return [
        ['pair', signs],
        ['wording', wording],
        [claim.item.kind, wording],
      ];
    });
    return { source, options: [...options, []], right: right.length > 0 ? right : [options.length] };
  });
  const tables = ['pair', 'wording', ...OUTCOMES.slice(1)];
  return regress(examples, tables, (table) => (table === 'pair' ? PENALTY.named : PENALTY.wording));
}

/** Whether the passage that speaks of an item departs from it. */
function fitAlterations(items) {
  const examples = items
    .filter(({ right }) => right.length > 0)
    .map(({ source, label, candidates, right }) => {
      const { claim, passage } = candidates[right[0]];
      const options = [[['altered', departureSigns(claim, passage)]], []];
      return { source, options, right: [label.verdict === 'altered' ? 0 : 1] };
    });
  return regress(examples, ['altered'], (_, name) => (isPattern(name) ? PENALTY.pattern : PENALTY.named));
}
