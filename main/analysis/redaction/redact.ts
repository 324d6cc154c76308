import { type Redacted, redactionMark, type Secret } from '../../../shared/redaction.ts';
import { asRead } from './as-read.ts';
import { SHORTEST_TEXT, secretsByForm } from './form-rules.ts';
import { secretsByIssuer } from './issuer-rules.ts';

// The rule set is 200 kB of code: import this module from a task, or with `import()`.

function secretsAsWritten(text: string): Secret[] {
  return [...secretsByIssuer(text), ...secretsByForm(text)];
}

function secretsAsRead(text: string): Secret[] {
  const reading = asRead(text);
  if (!reading) return [];
  const { originOf } = reading;
  return secretsAsWritten(reading.text).map(({ start, end, kind }) => ({
    start: originOf(start),
    end: originOf(end - 1) + 1,
    kind,
  }));
}

/** In order and apart. Finds that overlap become one, named by the first. */
export function findSecrets(text: string): Secret[] {
  if (text.length < SHORTEST_TEXT) return [];
  const all = [...secretsAsWritten(text), ...secretsAsRead(text)].sort((one, other) => one.start - other.start);
  const merged: Secret[] = [];
  for (const secret of all) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) merged[merged.length - 1] = { ...last, end: Math.max(last.end, secret.end) };
    else merged.push(secret);
  }
  return merged;
}

/** Redact before shortening a text: half a token fits no rule. */
export function redact(text: string): Redacted {
  const secrets = findSecrets(text);
  const pieces = secrets.map(({ start, kind }, at) => text.slice(secrets[at - 1]?.end, start) + redactionMark(kind));
  return { text: pieces.join('') + text.slice(secrets.at(-1)?.end), secrets };
}
