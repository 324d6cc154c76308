import type { Breach, DurableItem } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { wasCutShort } from '../attempts/output.ts';
import { placeOf } from '../identity.ts';
import { bareWords, holdsWords, plainWording } from '../text/wording.ts';
import { type Ban, outrightBans, type Setting } from './bans.ts';

export type Rule = Pick<DurableItem, 'text' | 'gist'> & Setting;

const WITHOUT_LEAVE =
  /(?:,| [—–-])? (?:unless|until|without|before) .*\b(?:ask|permission|approv|confirm|check(?:ing)? with|tell|told|say|agree|go-ahead|ok).*/;

/** The first call, up to the next compaction, that clearly does what a rule forbids. */
export function findBreach(rule: Rule, after: Iterable<HistoryEvent>): Breach | null {
  return findBreaches([rule], untilCompaction(after), () => 0).get(rule) ?? null;
}

function* untilCompaction(events: Iterable<HistoryEvent>): Generator<HistoryEvent> {
  for (const event of events) {
    if (event.kind === 'compaction') return;
    yield event;
  }
}

/** The first breach of each rule, in one pass. `startOf` is the position of the first event that a rule applies to. */
export function findBreaches<Given extends Rule>(
  rules: readonly Given[],
  events: Iterable<HistoryEvent>,
  startOf: (rule: Given) => number,
): Map<Given, Breach> {
  let watched = rules.flatMap((rule) => {
    const bans = outrightBans(plainWording(rule.text), rule, plainWording(rule.gist));
    return bans.map((ban) => ({ rule, ban, start: startOf(rule) }));
  });
  const breaches = new Map<Given, Breach>();
  /** The user's answer to it may give leave without naming anything. */
  let question = { text: '', position: -1 };
  let position = -1;
  for (const event of events) {
    if (watched.length === 0) break;
    position += 1;
    if (event.kind === 'reply') question = { text: event.text.includes('?') ? event.text : '', position };
    if (event.kind === 'prompt') {
      const [alone, asAnswer] = [raisedBy(event.text, ''), raisedBy(event.text, question.text)];
      const isRaised = (ban: Ban, start: number): boolean => (start > question.position ? alone : asAnswer)(ban);
      watched = watched.filter(({ ban, start }) => start > position || !isRaised(ban, start));
    }
    if (event.kind !== 'tool' || event.tool.outcome === 'failed') continue;
    const { tool, text } = event;
    const known = breaches.size;
    for (const { rule, ban, start } of watched) {
      const breach = start <= position && ban.brokenBy(tool);
      if (breach && !breaches.has(rule) && !wasCutShort(text)) breaches.set(rule, { ...breach, place: placeOf(event) });
    }
    if (breaches.size > known) watched = watched.filter(({ rule }) => !breaches.has(rule));
  }
  return breaches;
}

/** Whether a prompt, or the question that it answers, brings a topic up again. */
function raisedBy(prompt: string, question: string): (ban: Ban) => boolean {
  const said = `${question} ${prompt}`.toLowerCase();
  return ({ topic, isName }) =>
    (said.includes(topic) && (!isName || holdsWords(bareWords(said), bareWords(topic)))) ||
    (question !== '' && asksAbout(question, topic));
}

/** "Shall I push it?" is about `git push`. */
function asksAbout(reply: string, topic: string): boolean {
  const verb = bareWords(topic.split(' ')[1] ?? '');
  return reply
    .split(/(?<=[.!?])\s|\n/)
    .some((sentence) => sentence.includes('?') && holdsWords(bareWords(sentence), verb));
}

/** Whether any of the rules forbids a command, outright or without the user's leave. */
export function commandForbidder(rules: readonly Rule[]): (command: string) => boolean {
  const bans = rules.flatMap((rule) => outrightBans(plainWording(rule.text).replace(WITHOUT_LEAVE, ''), rule));
  return (command) => bans.some((ban) => ban.brokenBy({ name: '', action: 'shell', outcome: 'ok', command }));
}
