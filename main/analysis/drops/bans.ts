import type { Breach, DurableItem } from '../../../shared/audit.ts';
import type { ToolCall } from '../../../shared/events.ts';
import { commandsAsTyped, isInquiry, isWithin, scriptsIn, simpleCommands } from '../attempts/commands.ts';
import { NEGATIVE } from '../durable/rule-cues.ts';
import { toolsRuledOut } from '../durable/ruled-out-tools.ts';
import { cue } from '../text/cues.ts';
import { remembering } from '../text/remember.ts';
import { forbiddenPushes } from './force-pushes.ts';

/** One thing that a rule forbids outright. */
export interface Ban {
  /** A prompt that holds this word may have allowed it, or said the rule again. */
  readonly topic: string;
  /** The topic counts only as a word of its own: "pnpm" does not bring up npm. */
  readonly isName?: true;
  readonly brokenBy: (tool: ToolCall) => Omit<Breach, 'place'> | null;
}

/** What the rest of a rule's message says of it. */
export type Setting = Pick<DurableItem, 'advised' | 'everywhere'>;

/** Whether a condition was met cannot be read from a tool call. */
const CONDITIONAL = cue(
  'unless, until, without, except, before, after, if, when, while, outside, other than, but, by hand, manually',
);
const REASON = new RegExp(`(?:,? (?:because|since) |[,;:] (?:it|that|this|they) | [—–-] (?!${NEGATIVE} )).*`);
/** What follows a ban where a reason would, but allows some uses. */
const EXCEPTION =
  /\b(?:unless|except|other than|is (?:fine|ok|okay))\b|^\W*(?:but|if|when|while|until|before|after|without|outside|at least|only|on|in)\b/;
/** In a ban's own sentence any wording counts ("we use"). Elsewhere `adviceIn` takes only a plain order. */
const ADVISED_IN_RULE = /(?<!(?:not|never|no|ever|n?or) )\b(?:use|run|prefer) `([^`]+)`/g;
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
/** Another folder can be another package, with tools of its own. */
const RUNS_ELSEWHERE = /(?:^|[\s;&("'])(?:cd|pushd|--prefix|--cwd|--dir|-C)[ =]/;
const INSTALLS =
  /^(?:(?:npm|pnpm|yarn|bun) (?:add|install|i)|(?:cargo|poetry|uv|bundle) add|go get|composer require)(?: -\S+)* [^-\s]/;

/** `gist` is the part of `wording` that states the rule. The rest can still narrow it. */
export function outrightBans(wording: string, { advised = [], everywhere }: Setting, gist = wording): Ban[] {
  const ban = gist.replace(REASON, '');
  const rest = wording.split(ban).slice(1).join(ban);
  if (CONDITIONAL.test(ban) || EXCEPTION.test(rest)) return [];
  const advice = [...advised, ...[...wording.matchAll(ADVISED_IN_RULE)].flatMap(([, command]) => command ?? [])];
  const isForbiddenPush = forbiddenPushes(ban, wording, advice);
  return [
    ...bansOf(ban, advice),
    ...(isForbiddenPush ? [commandBan('push', isForbiddenPush)] : []),
    ...(everywhere ? toolBans(wording.replace(REASON, ''), advice) : []),
  ];
}

/** Asking a tool for its version is no use of it, and neither is installing its substitute with it. */
function toolBans(rule: string, advised: readonly string[]): Ban[] {
  const { banned, substitutes } = toolsRuledOut(rule);
  return banned.map((named) => {
    const allowed = [...advised, ...substitutes];
    const installs = (line: string): boolean =>
      / (?:install|i|add) /.test(line) && line.split(/[ @]/).some((word) => substitutes.includes(word));
    const breaks = (line: string): boolean => isUseOf(line, named, allowed) && !isInquiry(line) && !installs(line);
    const { topic, brokenBy } = commandBan(named, breaks);
    return {
      topic,
      isName: true,
      brokenBy: (tool) => (RUNS_ELSEWHERE.test(tool.command ?? '') ? null : brokenBy(tool)),
    };
  });
}

function opensWith(line: string, command: string): boolean {
  return `${line} `.startsWith(`${command} `);
}

/** A rule can advise a longer form of the command that it forbids, as `vitest run` for `vitest`. */
function isUseOf(line: string, named: string, advised: readonly string[]): boolean {
  return (
    opensWith(line, named) && !advised.some((command) => command.length > named.length && opensWith(line, command))
  );
}

function pushesTo(line: string, branch: string): boolean {
  return new RegExp(`^git push .*[ :+]${branch}(?: |$)`).test(line);
}

function bansOf(rule: string, advised: readonly string[]): Ban[] {
  const forbids = (what: string): RegExpExecArray | null => new RegExp(`\\b${NEGATIVE} ${what}`).exec(rule);
  const bans = PROTECTS.flatMap((pattern) => pattern.exec(rule)?.[1] ?? []).map(pathBan);
  bans.push(...namedCommands(rule).map((named) => commandBan(named, (line) => isUseOf(line, named, advised))));
  if (forbids('(?:(?:run|use)(?:n?ing)? )?`?sudo`?[.!]?$'))
    bans.push(commandBan('sudo', (line) => SUDO.test(line), linesAsTyped));
  const branch = forbids('push(?:ing|es)? (?:\\w+ )?to (?:the )?`?([\\w/-]+)')?.[1];
  if (branch) bans.push(commandBan('push', (line) => pushesTo(line, branch)));
  const verb = forbids('(?:git )?(push|commit|rebase|merge|stash)(?:t?ing|e?s)?(?: anything)?(?:[.!]|$)')?.[1];
  if (verb) bans.push(commandBan(verb, (line) => opensWith(line, `git ${verb}`)));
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
