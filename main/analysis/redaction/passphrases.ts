/** A password of several words shows only by its quotes, and a form's labels and errors stand in the same places. */
import type { Secret } from '../../../shared/redaction.ts';
import { anyOf, cue, opening } from '../text/cues.ts';
import { type FormRule, secretsByRules } from './rule-search.ts';
import { isLiteral, isWord } from './value-shapes.ts';

const NAME = 'pass(?:w(?:or)?d|phrase)';
/** `forgotPassword` names a message, and `? "password" : "…"` assigns nothing. */
const NO_CREDENTIAL = `(?:${anyOf(`
  forgot(?:ten)?, reset, change, show, hide, enter, invalid, wrong, incorrect, bad, weak, missing, label, err(?:or)?, msg
  confirm, repeat, retype, toggle
`)}[ ._-]?|\\? ["'])`;
const GIVES = anyOf(String.raw`
  ["']?\]?(?:: (?:string|str))? {0,3}(?::=|=>?|:(?:\*\*)?)[ \t]{0,24}
  (?: (?:for|of|to|on)(?: [\w.@-]{1,40}){1,3})? (?:is|was):?[ ]
`);
/**
 * A quote that closes a string is followed by a space or a sign, so a value opens with a word. A title can end within it.
 * Backticks are no quotes here: several words in them are a command.
 */
const VALUE = ['""', "''", '“”', '‘’'].map(
  ([open, close]) =>
    String.raw`${open}([\p{L}\p{N}][^\n\\${close}]{2,198}[^\s\\${close}])(?:${close}(?![\p{L}\p{N}])|\u2026)`,
);
const QUOTED = `(?:${VALUE.join('|')})`;

const AFTER_NAME = new RegExp(
  `${NAME}(?<!${NO_CREDENTIAL}${NAME})(?:${GIVES}${QUOTED}|>([\\p{L}\\p{N}][^\\n<>]{2,199})</[\\w:-]{0,40}${NAME}>)`,
  'dgiu',
);
/** As often the name of a test as a login. */
const IN_PROSE = new RegExp(String.raw`\b(?:with|login) password (?:${QUOTED}|\x60([^\s\x60]{4,200})\x60)`, 'dgiu');
/** A program or a database takes no message here, so any value is the password. */
const AS_ARGUMENT = new RegExp(
  `${anyOf(String.raw`
    --(?:[a-z]{1,20}-){0,3}${NAME}(?:=| {1,8})
    \b(?:create|alter) (?:user|role|login) [^;]{1,200}?\spassword[ ], \bwith (?:encrypted|login) password[ ]
    \b(?:(?:create|alter) user|grant) [^\n;]{1,200}? identified (?:with \w{1,40} )?by[ ]
    \bssh-keygen (?:[^\n|;&]{0,200}? )?-[NP] ?, -pass(?:in|out)? pass:
  `)}${QUOTED}|-pass(?:in|out)? ["']pass:([^\\n"']{4,200})["']`,
  'dgiu',
);

const MESSAGE = cue(`
  pass(?:word|wd|phrase)s?, \\w*(?:passwort|kennwort|wachtwoord|lösenord), mot de passe, contraseña, senha, hasło
  required?, optional, invalid, incorrect, wrong, missing, must, should, can not, cannot, please, enter, provide, choose, confirm
  match(?:es)?, characters?, chars, at least, too (?:short|long|weak|common), blank, empty, not (?:set|valid|found), your, string
`);
/** A form's prompt, a note on where the password is, or the type of its column. */
const DESCRIBES = opening(`
  (?:type|re-?type|re-?enter|repeat|set|pick|create) (?:it|an?|the|new), (?:sign|log) (?:in|up|on), (?:stored|kept|saved|set|defined|found) (?:in|on|at|by)
  same as, see the, ask (?:the|me), (?:text|(?:n?var)?char|bytea|blob)(?:\\(\\d+\\))? (?:not null|null|unique|default)
`);
/** It closes as a sentence or a prompt does, is filled in later, or is in a script that keyboards seldom share. */
const NO_PASSWORD = /[.?:…]$|\$[{(]|\{\w*\}|%[sdv]|\[REDACTED:|[^\0-\u024f\u2019]/;

export function isPassphrase(value: string): boolean {
  const lower = value.toLowerCase();
  if (!isLiteral(value) || !value.includes(' ')) return false;
  return !NO_PASSWORD.test(value) && !MESSAGE.test(lower) && !DESCRIBES.test(lower);
}

function isNoWord(value: string): boolean {
  return isLiteral(value) && !value.includes(' ') && !isWord(value);
}

const MAY_HOLD_ONE = /pass(?:w|phrase|:)|identified |ssh-keygen/i;
const ARGUMENT_RULE: FormRule = { kind: 'secret', pattern: AS_ARGUMENT, accepts: isLiteral };
const RULES: readonly FormRule[] = [
  ARGUMENT_RULE,
  { kind: 'secret', pattern: AFTER_NAME, accepts: isPassphrase },
  { kind: 'secret', pattern: IN_PROSE, accepts: (value) => isPassphrase(value) || isNoWord(value) },
];

export function passphraseArgumentsIn(text: string): Secret[] {
  return MAY_HOLD_ONE.test(text) ? secretsByRules([ARGUMENT_RULE], text) : [];
}

export function passphrasesIn(text: string): Secret[] {
  return MAY_HOLD_ONE.test(text) ? secretsByRules(RULES, text) : [];
}
