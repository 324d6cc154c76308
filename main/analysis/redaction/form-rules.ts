import type { Secret } from '../../../shared/redaction.ts';
import { secretsInCookies } from './cookies.ts';
import { isPassphrase, passphraseArgumentsIn, passphrasesIn } from './passphrases.ts';
import { type FormRule, secretsByRules } from './rule-search.ts';
import { isLiteral, looksRandom } from './value-shapes.ts';

/** No rule finds anything in less. */
export const SHORTEST_TEXT = 8;

const SECRET_NAME = '(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|secret|private|signing|account)[_-]?key)';
/** A value that is not quoted, up to where a shell or a sentence would end it. */
const BARE = String.raw`[^\s"'\x60;&\\]`;

/** A password may be any word, but `token: "identifier"` is code. */
function fitsItsName(value: string, match: string): boolean {
  return /^pass/i.test(match) ? isLiteral(value) : looksRandom(value);
}

/** A password that is any word with a digit, or a key. */
function fitsBare(value: string, match: string): boolean {
  return looksRandom(value) || (/^pass/i.test(match) && /\d/.test(value) && /[a-z]/i.test(value) && isLiteral(value));
}

/** After a quote that closes a string, as in `curl -u "key:" host`, the command or the code goes on. */
const GOES_ON = String.raw`\s|[,;)]+\s|["']? ?\+ `;
/** In quotes, a value runs on over spaces and the shell's signs. */
const ARGUMENT = String.raw`(?:'(?!${GOES_ON})([^\n']{4,200})'|"(?!${GOES_ON})([^\n"]{4,200})"|["']?(${BARE}{4,}))`;
const CURL_USER = String.raw`\bcurl (?:[^\n|;&]{0,300}? )?(?:-u ?|--user[= ])`;
const PASSWORDS_OF_PROGRAMS = [
  String.raw`\b(?:mysql|mariadb)[\w-]{0,8} (?:[^\n|;&]{0,200}? )?-p${ARGUMENT}`,
  String.raw`\bsshpass -p ?${ARGUMENT}`,
  String.raw`${CURL_USER}["']?[^\s:]{0,100}:${ARGUMENT}`,
  String.raw`${CURL_USER}(?:'[^\s:']{0,100}:([^\n']{4,200})'|"[^\s:"]{0,100}:([^\n"]{4,200})")`,
];

/** Secrets on a command line or in an environment, where a bare word is a value. */
const SHELL_RULES: readonly FormRule[] = [
  {
    kind: 'secret',
    pattern: new RegExp(`(?:PASSW(?:OR)?D=|_PASS=|MYSQL_PWD=|--password[= ](?!-))(${BARE}{4,})`, 'dg'),
    accepts: (value) => isLiteral(value) && !/^\w+[.([]\D/.test(value),
  },
  {
    kind: 'secret',
    pattern: /(?:PASSW(?:OR)?D=|PASSPHRASE=|_PASS=|MYSQL_PWD=|--password[= ])(["'])(?![\s,)])([^\n"'\\]{4,200})\1/dg,
    accepts: isLiteral,
  },
  {
    kind: 'secret',
    pattern: /(?:(?<!PUBLIC|CACHE)_KEY|(?:SECRET|TOKEN)_[A-Z_]{1,30})=["']?(?:base64:)?([\w+/=-]{20,})(?![\w(]|\.\w)/dg,
    accepts: (value) => looksRandom(value) && !value.startsWith('/'),
  },
  {
    kind: 'secret',
    pattern: new RegExp(`--(?:[a-z]+-){0,3}${SECRET_NAME} {1,8}["']?(${BARE}{12,})`, 'dg'),
    accepts: looksRandom,
  },
  {
    kind: 'secret',
    pattern: new RegExp(`--(?:[a-z]+-){0,3}${SECRET_NAME} {1,8}(["'])([^\\s"']{12,200})\\1`, 'dg'),
    accepts: looksRandom,
  },
  ...PASSWORDS_OF_PROGRAMS.map((source) => ({
    kind: 'password',
    pattern: new RegExp(source, 'dg'),
    accepts: isLiteral,
  })),
];

const RULES: readonly FormRule[] = [
  {
    // Output is often cut before a key's last line, and diffs and listings put a prefix on each.
    kind: 'privatekey',
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[^\n]{0,4000}?-----END [A-Z ]{1,40}-----|(?:(?:\\n|[\s\d→|+-]){1,16}[A-Za-z\d+/=]{16,}){1,200}(?:[\s\S]{0,60}?-----END [A-Z ]{1,40}-----)?)/dg,
    accepts: (value) => /[A-Za-z\d+/]{16}/.test(value),
  },
  { kind: 'jwt', pattern: /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/dg },
  { kind: 'google', pattern: /\b(?:AIza[\w-]{35}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{20,})/dg },
  { kind: 'stripe', pattern: /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/dg },
  { kind: 'api-key', pattern: /(?<![\w-])(?:sk|xai|pypi)-[\w-]{24,}/dg, accepts: looksRandom },
  { kind: 'password', pattern: /:\/\/[^\s:/@]{0,100}:([^\s/]{1,200})@(?=[\w[])/dg, accepts: isLiteral },
  {
    kind: 'token',
    pattern: /\b(?:Bearer|Authorization["']?: ?["']?(?:Basic|token)) ((?:\d+\|)?[\w.~+/=-]{12,})/dgi,
    accepts: (value, match) => /basic/i.test(match) || looksRandom(value),
  },
  {
    kind: 'secret',
    pattern: new RegExp(String.raw`${SECRET_NAME}\\?["']? {0,3}(?::|=>?|:=) {0,3}\\?["']([^\s"'\\]{6,})`, 'dgi'),
    accepts: fitsItsName,
  },
  ...SHELL_RULES,
  {
    kind: 'secret',
    pattern: new RegExp(
      String.raw`${SECRET_NAME}(?: ?= ?|(?:\*\*)?:(?:\*\*)?[ \t]{1,24}| is )\x60?([\w+/=~!@#%^*-]{8,})(?![\w(]|\.\w)`,
      'dgi',
    ),
    accepts: fitsBare,
  },
  { kind: 'secret', pattern: new RegExp(String.raw`${SECRET_NAME}>([^\s<]{6,200})</`, 'dgi'), accepts: fitsBare },
  // A .netrc, a Docker login, and a signed address.
  {
    kind: 'password',
    pattern: /\blogin \S{1,100}\s{1,16}password (\S{4,})/dg,
    accepts: (value) => isLiteral(value) && /\d/.test(value),
  },
  {
    kind: 'token',
    pattern: /(?:"auth": ?"|[?&](?:sig|(?:X-\w+-)?Signature)=)([\w%+/=-]{20,})/dg,
    accepts: looksRandom,
  },
  // A shortened line can end inside a token, whose format then no longer shows.
  {
    kind: 'secret',
    pattern: /(?<![\w-])[\w-]{20,}(?=…)/dg,
    accepts: (value) => looksRandom(value) && /[A-Z]/.test(value) && /[a-z]/.test(value),
  },
];

/** Secrets that show by their setting or form, and those of a few issuers that secretlint's preset lacks. */
export function secretsByForm(text: string): Secret[] {
  return [...secretsByRules(RULES, text), ...passphrasesIn(text), ...secretsInCookies(text)];
}

/** Long phrases without a digit that a program is given as a password. After a mere name, one may be a form's label. */
export function phrasesGivenIn(text: string): string[] {
  return [...secretsByRules(SHELL_RULES, text), ...passphraseArgumentsIn(text)]
    .map(({ start, end }) => text.slice(start, end))
    .filter((value) => /^\D{16,}$/.test(value) && value.split(' ').length >= 3 && isPassphrase(value));
}
