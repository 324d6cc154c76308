/** A password that is typed in answer to "What is the password?" has its label in the message before. */
import type { EventBody } from '../../../shared/events.ts';
import { anyOf, opening } from '../text/cues.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import { isLiteral, isWord } from './value-shapes.ts';

export const ASKED_KIND = 'credential';

const CLOSING = 600;
const LONGEST_ANSWER = 300;
const CREDENTIAL = anyOf(`
  pass(?:word|wd|phrase|code), pwd, secret, token, credentials?, creds, pin, t?otp
  (?:api|access|secret|private|signing|licen[cs]e|encryption|master|deploy|admin|account)[ _-]?key, \\w+_(?:key|pass)
  (?:2fa|mfa|verification|one-time|recovery|security|auth\\w*) code
`);
const MENTIONS = new RegExp(
  `(?<![a-z])${anyOf(`${CREDENTIAL}, key, pass, pw, sudo, sms, pat, log ?in, sign in, auth\\w*, unlock, cookie, dsn, connection string`)}s?(?![a-z])`,
);
/** The credential is what is asked for, as it is not in "the password policy" or "the name of the token". */
const ASKS = new RegExp(
  `\\b(?:what(?: is| are)?|paste|provide|enter|type|send|share|give me|tell me|have|know|need) (?:(?!(?:of|for|to|in|on|with|about|should|do|does|is)\\b)[\\w'./-]+ ){0,4}(?:value (?:of|for) )?(?:\\w+_)?${CREDENTIAL}` +
    '(?=$|[?:,.]| \\(| (?:for|of|to|on|here|so|please|should|shall|do|does)\\b)',
);
/** "Users enter a password" asks for nothing. */
const REQUESTS = /\?$|\bplease\b|\bi (?:\w+ )?need\b|^(?:paste|provide|enter|type|send|share|give me|tell me)\b/;
/** "Do you have a token?" can be answered with any word, so only one of these makes a plain word a secret. */
const ASKS_OUTRIGHT = /\b(?:what|paste|provide|enter|type|send|share|give me|tell me)\b/;
const POINTS_BACK = /\b(?:what is|paste|provide|enter|type|send|share|have) (?:it|one)(?: here)?\?$/;
const LEAD = /^(?:(?:yes|yeah|yep|sure|ok|okay)[,.:]? )?(?:(?:it['’]?s|it is|use|try|here(?: it is| you go)?)[:,]? )?/i;
/** Without quotes, several words are more often a remark than a passphrase, and in backticks a command. */
const QUOTED_WORDS = /^(?:"[^\n"]{4,}"|'[^\n']{4,}')\.?$/;
/** It says where the secret is kept. */
const POINTER =
  /^(?:[.~/]|[A-Z]+(?:_[A-Z]+)+$|https?:)|\.(?:env|json|ya?ml|toml|txt|ini|conf|pem|md|[jt]s|py)$|^1password$/;
const DECLINES = opening(`
  no, nope, not, skip\\w*, continue, proceed, stop, wait, cancel, later, done, set, added, same, default, empty, blank, nothing, unknown, dunno
  idk, n/a, why, what, which, nevermind, nvm, retry, go, any\\w*, whatever, random, generate, vault, keychain, env
`);

/** Broad, for where it does no harm to leave out an answer that was no secret. */
export function mentionsCredential(text: string): boolean {
  return MENTIONS.test(text.toLowerCase());
}

/** The value that a prompt consists of, where the reply before it asks for a credential. */
export function secretIn(prompt: string, reply: string): string | undefined {
  if (reply === '' || prompt.length > LONGEST_ANSWER) return undefined;
  const said = prompt.trim().replace(LEAD, '');
  const value = said.replace(/^([`"'])(.+)\1\.?$|\.$/, '$2');
  const isOneValue = /^\S{4,}$/.test(value) || QUOTED_WORDS.test(said);
  const plain = withoutLeadIn(plainWording(value));
  if (!isOneValue || plain === '' || !isLiteral(value) || POINTER.test(value) || DECLINES.test(plain)) return undefined;
  const lastWords = reply.trim().slice(-CLOSING).replace(/[`*]/g, '');
  const sentences = lastWords
    .split(/(?<=[.!?])\s+|\n+/)
    .slice(-3)
    .map(plainWording);
  // A later question is the one that is being answered, unless it only points back: "Can you paste it?"
  const open = sentences.findLastIndex((text) => text.endsWith('?') && !POINTS_BACK.test(text));
  const request = sentences.slice(Math.max(0, open));
  const at = request.findIndex((text) => REQUESTS.test(text) && ASKS.test(text));
  return at >= 0 && (!isWord(value) || ASKS_OUTRIGHT.test(request.slice(at).join(' '))) ? value : undefined;
}

/** To be called with each event in turn. It returns the secret that the event gives in answer, if any. */
export function watchAnswers(): (event: EventBody) => string | undefined {
  let reply = '';
  return ({ kind, text }) => {
    const secret = kind === 'prompt' ? secretIn(text, reply) : undefined;
    if (kind === 'reply') reply = text;
    else if (kind === 'prompt') reply = '';
    return secret;
  };
}
