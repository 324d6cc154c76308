/** Attachments hold what the harness puts before the model, and the prompts that were typed during a turn. */
import { asArray, asObject, asObjects, asString, asStrings, type JsonObject, lookup } from '../../../shared/json.ts';
import { textOf } from '../common/content-blocks.ts';
import { peelTags } from '../common/tags.ts';
import { within } from '../decoder.ts';
import { addEvent } from './copies.ts';
import { baseName } from './layout.ts';
import type { Line } from './state.ts';
import { isFromPerson, readUserContent } from './user-lines.ts';

/** Parts of the system prompt and routine reminders. They are alike in every session, and would drown it. */
const INSTRUCTIONS = new Set([
  'agent_listing_delta',
  'auto_mode',
  'budget_usd',
  'command_permissions',
  'date',
  'date_change',
  'deferred_tools_delta',
  'environment',
  'mcp_instructions_delta',
  'model',
  'output_style',
  'plan_mode',
  'prompt_snapshot',
  'remote_session_change',
  'skill_listing',
  'task_reminder',
  'todo_reminder',
  'token_usage',
  'total_tokens_reminder',
]);

const LABELS: Readonly<Record<string, string>> = {
  compact_file_reference: 'File read before the compaction',
  edited_text_file: 'File changed on disk',
  file: 'Attached file',
  hook_additional_context: 'Hook output',
  hook_success: 'Hook output',
  instructions: 'CLAUDE.md',
  invoked_skills: 'Skills in use',
  nested_memory: 'Instructions for a folder',
  session_context: 'Session context',
};

/** The model gets these inside fixed sentences, which would hide what they say. */
const WRAPPED_WHEN_RENDERED = new Set(['instructions', 'session_context']);

const LONG_CONTEXT_TOKENS = 1_000_000;

export function readAttachment(line: Line): void {
  const { value, ref, out, session } = line;
  const attachment = asObject(value.attachment);
  const type = asString(attachment.type) ?? '(no type)';
  if (type === 'model' && asString(asObject(attachment.identity).modelId)?.endsWith('[1m]')) {
    session.describe({ contextWindow: LONG_CONTEXT_TOKENS });
  }
  if (INSTRUCTIONS.has(type)) {
    out.instructions(ref);
  } else if (type === 'queued_command') {
    const typed = (attachment.commandMode ?? 'prompt') === 'prompt' && isFromPerson(line, attachment);
    readUserContent(line, attachment.prompt, typed);
    if (value.rendered) session.copy(line.key, within(ref, '/rendered', value.rendered));
  } else {
    readContext(line, type, attachment);
  }
}

function readContext(line: Line, type: string, attachment: JsonObject): void {
  const known = lookup(LABELS, type);
  const rendered = renderedText(line.value.rendered);
  const text = WRAPPED_WHEN_RENDERED.has(type) ? ownText(attachment) || rendered : rendered || ownText(attachment);
  if (!text) {
    if (!known && !type.startsWith('hook_')) line.out.unknown(`attachment/${type}`, line.ref);
    return;
  }
  const kind = known ?? type.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
  const file = asString(attachment.filename) ?? asString(attachment.path);
  const subject = asString(attachment.hookName) ?? (file && baseName(file));
  const label = subject && subject !== kind ? `${kind}: ${subject}` : kind;
  const anchor = type === 'instructions' || asObject(attachment.context).claudeMd !== undefined || undefined;
  addEvent(line, line.key, { kind: 'context', label, text, at: line.at, anchor });
}

/** The words that the model was sent, which only current releases store. */
function renderedText(rendered: unknown): string {
  return asObjects(rendered)
    .flatMap(({ content }) => {
      const { rest, spans } = peelTags(textOf(content), ['system-reminder']);
      return [...spans.map(({ text }) => text), rest];
    })
    .filter(Boolean)
    .join('\n\n');
}

function ownText(attachment: JsonObject): string {
  const { content } = attachment;
  const nested = asObject(content);
  const files = asObjects([...asArray(attachment.files), ...asArray(attachment.skills)]).map((file) => file.content);
  const texts = [
    Object.values(asObject(attachment.context)),
    content,
    asArray(content),
    nested.content,
    asObject(nested.file).content,
    files,
  ];
  return asStrings([...texts.flat(), attachment.snippet, attachment.text])
    .join('\n\n')
    .trim();
}
