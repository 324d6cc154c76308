import { messageOf } from '../../../shared/errors.ts';
import type { SessionEvent } from '../../../shared/events.ts';
import type { ExportChoices, ExportFormat, ExportPreview } from '../../../shared/export.ts';
import { mapStrings } from '../../../shared/json.ts';
import { type ExportedImage, type ExportWriter, exportable } from '../../analysis/export/document.ts';
import { htmlWriter } from '../../analysis/export/html.ts';
import { jsonWriter } from '../../analysis/export/json.ts';
import { markdownWriter } from '../../analysis/export/markdown.ts';
import { createRedactor, SecretSurvey } from '../../analysis/export/secrets.ts';
import { createAnonymiser, homeOfSession } from '../../analysis/redaction/anonymise.ts';
import type { KnownSecrets } from '../../analysis/redaction/known-secrets.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { readEvents } from '../../index/query/events.ts';
import { getSession, publicSession } from '../../index/query/sessions.ts';
import type { Context } from '../context.ts';
import { image } from './records.ts';

const WRITERS = { markdown: markdownWriter, json: jsonWriter, html: htmlWriter } satisfies Record<
  ExportFormat,
  ExportWriter
>;
const PART_CHARACTERS = 1_000_000;

/** Fields that hold our own words, which a user's name must not change even if it is one of them. */
const OUR_FIELDS = new Set(
  'kind action outcome change status trigger summary mediaType id parentId harness relation startedAt updatedAt copiedAt seenUntil'.split(
    ' ',
  ),
);

export interface PartRequest extends ExportChoices {
  readonly id: string;
  readonly secrets: KnownSecrets;
  readonly sessionHome: string | null;
  /** The events that the session had when the export began. A live one goes on. */
  readonly events: number;
  readonly from: number;
}

function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  return mapStrings(value, (text, field) => (OUR_FIELDS.has(field) ? text : change(text)));
}

export function surveyExport(
  { index }: Context,
  { id, redact }: { readonly id: string; readonly redact: boolean },
): { preview: ExportPreview; secrets: KnownSecrets; events: number } {
  const session = getSession(index, id);
  const survey = new SecretSurvey();
  const scan = (value: unknown, seq: number | null): void =>
    void mapTexts(value, (text) => {
      survey.scan(text, seq);
      return text;
    });
  let images = 0;
  if (redact) {
    for (const event of readEvents(index, session)) {
      survey.observe(event);
      scan(exportable(event), event.seq);
      images += event.images?.length ?? 0;
    }
    scan(publicSession(session), null);
  }
  const preview = { secrets: survey.known.size, previews: survey.previews(), images };
  return { preview, secrets: survey.known, events: session.events };
}

export function sessionHome({ index }: Context, id: string): string | null {
  const session = getSession(index, id);
  return homeOfSession(session.cwd, readEvents(index, session, { brief: true }));
}

async function imagesOf(context: Context, id: string, { seq, images = [] }: SessionEvent): Promise<ExportedImage[]> {
  const loaded: ExportedImage[] = [];
  for (const [index, { mediaType }] of images.entries()) {
    try {
      const { bytes } = await image(context, { id, seq, index });
      loaded.push({ mediaType, data: Buffer.from(bytes).toString('base64') });
    } catch (error) {
      loaded.push({ mediaType, missing: messageOf(error) });
    }
  }
  return loaded;
}

/** About a megabyte of an export, and the event at which the next part starts, if any does. */
export async function exportPart(context: Context, request: PartRequest): Promise<{ text: string; next?: number }> {
  const { id, from, events, secrets } = request;
  const stored = getSession(context.index, id);
  const writer = WRITERS[request.format];
  const changes = [
    ...(request.redact ? [createRedactor(secrets)] : []),
    ...(request.anonymise ? [createAnonymiser(context.locations.home, request.sessionHome)] : []),
  ];
  const clean = (text: string): string => changes.reduce((result, change) => change(result), text);
  const session = mapTexts({ ...publicSession(stored), events }, clean);
  const facts = { redactedSecrets: request.redact ? secrets.size : null, anonymised: request.anonymise };
  let text = from === 0 ? writer.head({ session, harnessName: harnessNamed(stored.harness).name, ...facts }) : '';
  for (const event of readEvents(context.index, stored, { from, to: events })) {
    const images = writer.holdsImages && event.images ? await imagesOf(context, id, event) : event.images;
    const shown = images?.map((one: ExportedImage) => ({ ...one, missing: one.missing && clean(one.missing) }));
    text += writer.event({ ...mapTexts(exportable(event), clean), images: shown }, session);
    if (text.length >= PART_CHARACTERS) return { text, next: event.seq + 1 };
  }
  return { text: text + writer.end };
}
