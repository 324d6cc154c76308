/** The parts of a message, and how text that Codex injected is told from text that a person typed. */
import { asArray, asObject, asObjects, asString, asStrings, type JsonObject, lookup } from '../../../shared/json.ts';
import { tagText } from '../common/tags.ts';
import type { ImageDraft } from '../decoder.ts';
import type { Content } from './line.ts';

const AGENTS_HEADING = /^# AGENTS\.md instructions\b.*\n*/;
const OPENING_TAG = /^<([a-z][\w -]*?)(?: \w+=[^>]*)?>/i;
const IMAGE_FRAME = /^(<image( name=.*)?>|<\/image>)$/;
const DATA_URL = /^data:([\w.+/-]+);base64,/;
const INLINE_IMAGE = /data:image\/[\w.+-]+;base64,[\w+/=]+/g;
const IDE_PREAMBLE = /^\s*# (Context from my IDE setup|Files mentioned by the user):/;
const IDE_REQUEST = '## My request for Codex:';

const LABELS: Readonly<Record<string, string>> = {
  environment_context: 'Environment',
  turn_aborted: 'Turn aborted',
  subagent_notification: 'Subagent notification',
  skill: 'Skill',
  hook_prompt: 'Hook',
};

export interface UserParts {
  /** What may have been typed. */
  readonly text: string;
  readonly images: readonly ImageDraft[];
  readonly injected: readonly string[];
  /** The message says what each of its parts is, so `text` is no guess. */
  readonly isLabelled: boolean;
}

export function textsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return asStrings(asArray(content).map((part) => asString(part) ?? asObject(part).text));
}

export function imagesOf(content: unknown): ImageDraft[] {
  return asObjects(content).flatMap((part) => {
    const url = asString(part.image_url) ?? '';
    const mediaType = DATA_URL.exec(url)?.[1];
    return mediaType ? { mediaType, data: url } : [];
  });
}

/** For text that a program printed, which can hold a whole image. */
export function withoutImages(text: string): string {
  return text.includes(';base64,') ? text.replace(INLINE_IMAGE, '[image]') : text;
}

export function partKinds(message: JsonObject): string[] {
  return asStrings(asObject(message.internal_chat_message_metadata_passthrough).content_item_kinds);
}

export function splitUserMessage(message: JsonObject): UserParts {
  const kinds = partKinds(message);
  const isLabelled = kinds.some((kind) => kind !== 'unknown');
  const hasTyped = kinds.some((kind) => kind.startsWith('user.'));
  const typed: string[] = [];
  const injected: string[] = [];
  const parts = typeof message.content === 'string' ? [message.content] : asArray(message.content);
  for (const [index, part] of parts.entries()) {
    const [text] = textsOf([part]);
    if (!text?.trim() || IMAGE_FRAME.test(text)) continue;
    const kind = kinds[index] ?? 'unknown';
    const isTyped = kind === 'unknown' ? (hasTyped || !isLabelled) && !looksInjected(text) : kind === 'user.text';
    (isTyped ? typed : injected).push(text);
  }
  return { text: typed.join('\n'), images: imagesOf(parts), injected, isLabelled };
}

/** The editor extension puts the open files and the selection in front of what was typed. */
export function splitEditorContext(text: string): { readonly editorContext?: string; readonly request: string } {
  const at = IDE_PREAMBLE.test(text) ? text.lastIndexOf(IDE_REQUEST) : -1;
  if (at < 0) return { request: text };
  return { editorContext: text.slice(0, at).trim(), request: text.slice(at + IDE_REQUEST.length).trim() };
}

export function injectedEvent(raw: string): Content {
  const whole = raw.trim();
  const tag = OPENING_TAG.exec(whole)?.[1];
  const text = unwrap(whole.replace(AGENTS_HEADING, ''));
  if (isAgentsFile(whole)) return { kind: 'context', label: 'AGENTS.md', anchor: true, text };
  if (tag === 'user_shell_command') return { kind: 'notice', label: 'Shell command', text: shellTranscript(text) };
  return { kind: 'context', label: lookup(LABELS, tag) ?? 'Injected context', text };
}

export function isAgentsFile(text: string): boolean {
  return AGENTS_HEADING.test(text) || text.startsWith('<user_instructions>');
}

/** The oldest rollouts state their working folder nowhere else. */
export function cwdIn(injected: string): string | undefined {
  if (!injected.startsWith('<environment_context>')) return undefined;
  const [, tagged, plain] = /<cwd>(.+)<\/cwd>|^Current working directory: (.+)$/m.exec(injected) ?? [];
  return tagged ?? plain;
}

function looksInjected(raw: string): boolean {
  const text = raw.trim();
  const tag = OPENING_TAG.exec(text)?.[1];
  if (isAgentsFile(text) || lookup(LABELS, tag)) return true;
  // Releases keep adding wrappers. Their names have an underscore, which sets them apart from pasted HTML.
  return tag?.includes('_') === true && text.endsWith(`</${tag}>`);
}

function unwrap(text: string): string {
  const [opening, tag] = OPENING_TAG.exec(text) ?? [];
  const closing = `</${tag}>`;
  return opening && text.endsWith(closing) ? text.slice(opening.length, -closing.length).trim() : text;
}

function shellTranscript(text: string): string {
  const command = tagText(text, 'command');
  return command ? `$ ${command.trim()}\n${tagText(text, 'result')?.trim() ?? ''}` : text;
}
