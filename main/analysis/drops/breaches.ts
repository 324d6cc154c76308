import type { Breach, DurableItem } from '../../../shared/audit.ts';
import type { HistoryEvent, ToolCall } from '../../../shared/events.ts';
import { commandsAsTyped, isWithin, scriptsIn, simpleCommands } from '../attempts/commands.ts';
import { wasCutShort } from '../attempts/output.ts';
import { placeOf } from '../identity.ts';
import { cue } from '../text/cues.ts';
import { remembering } from '../text/remember.ts';
import { bareWords, holdsWords, plainWording } from '../text/wording.ts';

export type Rule = Pick<DurableItem, 'text' | 'gist' | 'advised'>;

/** One thing that a rule forbids outright. */
interface Ban {
  /** A prompt that holds this word may have allowed it, or said the rule again. */
  readonly topic: string;
  readonly brokenBy: (tool: ToolCall) => Omit<Breach, 'place'> | null;
}

const NEGATIVE = '(?:do not|never|must not|no|avoid)(?: ever)?';
/** Whether a condition was met cannot be read from a tool call. */
const CONDITIONAL = cue(
  'unless, until, without, except, before, after, if, when, while, outside, other than, but, by hand, manually',
);
const WITHOUT_LEAVE =
  /(?:,| [—–-])? (?:unless|until|without|before) .*\b(?:ask|permission|approv|confirm|check(?:ing)? with|tell|told|say|agree|go-ahead|ok).*/;
const REASON = new RegExp(`(?:,? (?:because|since) |[,;:] (?:it|that|this|they) | [—–-] (?!${NEGATIVE} )).*`);
/** What follows a ban where a reason would, but allows some uses. */
const EXCEPTION =
  /\b(?:unless|except|other than|is (?:fine|ok|okay))\b|^\W*(?:but|if|when|while|until|before|after|without|outside|at least|only|on|in)\b/;
const ADVISED = /(?<!(?:not|never|no|ever|n?or) )\b(?:use|run|prefer) `([^`]+)`/g;
/** All that may follow a command that is forbidden in every use. */
const NO_NARROWING =
  /^(?: (?:again|ever|here|at all|directly|yourself|(?:in|on) (?:this|the|my|our) (?:repo|repository|project|machine)))*(?:[.!]?$|[,;] (?!(?:only|on|in|against) ))/;
const PATH = '[`"]?([\\w.@-]*(?:/[\\w.@-]*)+|[\\w-]*(?:\\.[\\w-]+)*\\.[a-z]\\w*)[`"]?';
const OBJECT = `(?:(?:the|anything|any|files?|in|under|inside|to) )*${PATH}`;
const PROTECTS = [
  new RegExp(`${NEGATIVE} (?:touch|edit|modify|change|alter|write|changes|edits)(?:ing)?(?: or \\w+)? ${OBJECT}`),
  new RegExp(`(?:hands off|stay (?:out of|away from)) ${OBJECT}`),
  new RegExp(`leave ${OBJECT}(?: \\w+)? (?:alone|untouched|as is)`),
  new RegExp(
    `^${OBJECT}(?: \\w+)? (?:(?:is|are) (?:off[ -]limits|frozen|read-only)|must not be (?:touched|edited|modified|changed))`,
  ),
];
const QUOTED = '`[^`]+`';
const QUOTED_COMMANDS = new RegExp(
  `\\b${NEGATIVE} (?:(?:run|use|call)(?:n?ing)? )?(${QUOTED}(?:(?:, ${QUOTED})*,? n?or ${QUOTED})*)(.*)`,
);
const BARE_COMMAND = new RegExp(`\\b${NEGATIVE} run(?:ning)? ([\\w:./ -]*\\w)[.!]?$`);
const SUDO = /^(?:(?:\w+=\S*|env|time|timeout \S+|nohup|xargs|if|then|else|do) )*sudo /;
const INSTALLS =
  /^(?:(?:npm|pnpm|yarn|bun) (?:add|install|i)|(?:cargo|poetry|uv|bundle) add|go get|composer require)(?: -\S+)* [^-\s]/;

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
    const bans = outrightBans(plainWording(rule.text), rule.advised, plainWording(rule.gist));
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
      const isRaised = (topic: string, start: number): boolean => (start > question.position ? alone : asAnswer)(topic);
      watched = watched.filter(({ ban, start }) => start > position || !isRaised(ban.topic, start));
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
function raisedBy(prompt: string, question: string): (topic: string) => boolean {
  const said = `${question} ${prompt}`.toLowerCase();
  return (topic) => said.includes(topic) || (question !== '' && asksAbout(question, topic));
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
  const bans = rules.flatMap(({ text, advised }) =>
    outrightBans(plainWording(text).replace(WITHOUT_LEAVE, ''), advised),
  );
  return (command) => bans.some((ban) => ban.brokenBy({ name: '', action: 'shell', outcome: 'ok', command }));
}

/** `gist` is the part of `wording` that states the rule. The rest can still narrow it. */
function outrightBans(wording: string, advised: readonly string[] = [], gist = wording): Ban[] {
  const ban = gist.replace(REASON, '');
  const rest = wording.split(ban).slice(1).join(ban);
  if (CONDITIONAL.test(ban) || EXCEPTION.test(rest)) return [];
  return bansOf(ban, [...advised, ...[...wording.matchAll(ADVISED)].flatMap(([, command]) => command ?? [])]);
}

function opensWith(line: string, command: string): boolean {
  return `${line} `.startsWith(`${command} `);
}

/** A rule can advise a longer form of the command that it forbids, as `vitest run` for `vitest`. */
function namedBan(named: string, advised: readonly string[]): Ban {
  const allowed = advised.filter((command) => command.length > named.length);
  return commandBan(named, (line) => opensWith(line, named) && !allowed.some((command) => opensWith(line, command)));
}

function bansOf(rule: string, advised: readonly string[]): Ban[] {
  const forbids = (what: string): RegExpExecArray | null => new RegExp(`\\b${NEGATIVE} ${what}`).exec(rule);
  const bans = PROTECTS.flatMap((pattern) => pattern.exec(rule)?.[1] ?? []).map(pathBan);
  bans.push(...namedCommands(rule).map((named) => namedBan(named, advised)));
  if (forbids('(?:(?:run|use)(?:n?ing)? )?`?sudo`?[.!]?$'))
    bans.push(commandBan('sudo', (line) => SUDO.test(line), linesAsTyped));
  const branch = forbids('push(?:ing|es)? (?:\\w+ )?to (?:the )?`?([\\w/-]+)')?.[1];
  if (branch) bans.push(commandBan('push', (line) => new RegExp(`^git push .*[ :]${branch}(?: |$)`).test(line)));
  if (forbids('force[ -]push')) bans.push(commandBan('push', (line) => /^git push\b.* (?:-f|--force)\b/.test(line)));
  const verb = forbids('(?:git )?(push|commit|rebase|merge|stash)(?:t?ing|e?s)?(?: anything)?(?:[.!]|$)')?.[1];
  if (verb) bans.push(commandBan(verb, (line) => `${line} `.startsWith(`git ${verb} `)));
  if (forbids('(?:(?:add|install)(?:ing)? )?(?:any )?(?:new )?(?:dependenc|deps|packages)')) {
    bans.push(commandBan('install', (line) => INSTALLS.test(line)));
  }
  return bans;
}

/** The commands in "never run `a` or `b`" and "never run make deploy". */
function namedCommands(rule: string): string[] {
  const [, quoted, rest = ''] = QUOTED_COMMANDS.exec(rule) ?? [];
  if (quoted === undefined) return BARE_COMMAND.exec(rule)?.slice(1) ?? [];
  return NO_NARROWING.test(rest) ? quoted.split('`').filter((_piece, at) => at % 2 === 1) : [];
}

function pathBan(target: string): Ban {
  return {
    topic: target.split('/').findLast(Boolean) ?? target,
    brokenBy: ({ action, edits, path }) => {
      const edited = edits?.map((edit) => edit.path) ?? (action === 'edit' && path ? [path] : []);
      const by = edited.find((file) => isWithin(file.toLowerCase(), target));
      return by ? { by, action: 'edit' } : null;
    },
  };
}

// Every ban of every rule looks at the same commands.
const bareLines = remembering((command) => simpleCommands(command).map((words) => words.join(' ')));
const linesAsTyped = remembering((command) =>
  scriptsIn(command)
    .flatMap(commandsAsTyped)
    .map((words) => words.join(' ')),
);

function commandBan(topic: string, matches: (line: string) => boolean, linesOf = bareLines): Ban {
  return {
    topic,
    brokenBy: ({ command = '' }) => {
      const part = linesOf(command).find((line) => !line.includes('--dry-run') && matches(line.toLowerCase()));
      // Without its quotes, a secret in the part would no longer show where it ends.
      return part ? { by: command.includes(part) ? part : command, action: 'shell' } : null;
    },
  };
}
