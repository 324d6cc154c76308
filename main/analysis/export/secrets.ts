import type { SessionEvent } from '../../../shared/events.ts';
import type { SecretPreview } from '../../../shared/export.ts';
import { redactionMark } from '../../../shared/redaction.ts';
import { plainText } from '../../../shared/text.ts';
import { ASKED_KIND, watchAnswers } from '../redaction/asked-secrets.ts';
import { phrasesGivenIn } from '../redaction/form-rules.ts';
import { createHider, type Hider, type KnownSecrets, LONGEST_KNOWN } from '../redaction/known-secrets.ts';
import { redact } from '../redaction/redact.ts';

const PREVIEWS = 200;
const CONTEXT = { kept: 2 * LONGEST_KNOWN, shown: 48 };

export function createRedactor(known: KnownSecrets): Hider {
  const hide = createHider(known);
  return (text) => hide(redact(text).text);
}

/** Gathers the secrets of a session, text by text. */
export class SecretSurvey {
  readonly known = new Map<string, string>();
  private readonly places: SecretPreview[] = [];
  private readonly secretOf = watchAnswers();

  /** For each event in turn, before its texts are scanned: an answer is a secret by the question before it. */
  observe(event: SessionEvent): void {
    const value = this.secretOf(event);
    if (!value || this.known.has(value) || redact(event.text).secrets.length > 0) return;
    this.known.set(value, ASKED_KIND);
    if (this.places.length < PREVIEWS) this.places.push({ kind: ASKED_KIND, seq: event.seq, before: '', after: '' });
  }

  scan(original: string, seq: number | null): void {
    const { text, secrets } = redact(original);
    let shift = 0;
    for (const { start, end, kind } of secrets) {
      const [at, value] = [start + shift, original.slice(start, end)];
      const past = at + redactionMark(kind).length;
      shift = past - end;
      if (this.known.has(value)) continue;
      this.known.set(value, kind);
      const [before, after] = [text.slice(Math.max(0, at - CONTEXT.kept), at), text.slice(past, past + CONTEXT.kept)];
      if (this.places.length < PREVIEWS) this.places.push({ kind, seq, before, after });
    }
    for (const phrase of secrets.length > 0 ? phrasesGivenIn(original) : []) this.known.set(phrase, ASKED_KIND);
  }

  /** Cut only now, when every secret that could stand beside another is known. */
  previews(): SecretPreview[] {
    const clean = createRedactor(this.known);
    const lines = (text: string): string[] => plainText(clean(text)).split('\n');
    return this.places.map((place) => ({
      ...place,
      before: (lines(place.before).at(-1) ?? '').slice(-CONTEXT.shown),
      after: (lines(place.after)[0] ?? '').slice(0, CONTEXT.shown),
    }));
  }
}
