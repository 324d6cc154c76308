import type { FileEdit, ToolAction, ToolCall } from '../../../../shared/events.ts';
import { asString, type JsonObject, lookup } from '../../../../shared/json.ts';
import { parseApplyPatch } from '../../common/apply-patch.ts';
import { withoutLineNumbers } from '../../common/file-text.ts';
import { searchReplaceBlocks } from '../../common/search-replace.ts';
import type { ToolResult } from '../../decoder.ts';
import { NUMBERED } from '../session/tools.ts';

const ACTIONS: Readonly<Record<string, ToolAction>> = {
  read_file: 'read',
  write_to_file: 'edit',
  replace_in_file: 'edit',
  apply_patch: 'edit',
  new_rule: 'edit',
  execute_command: 'shell',
  search_files: 'search',
  list_files: 'search',
  list_code_definition_names: 'search',
  web_search: 'search',
  use_subagents: 'delegate',
};

const OTHER_TOOLS = `attempt_completion plan_mode_respond plan_mode_response act_mode_respond condense summarize_task
  ask_followup_question browser_action use_mcp_tool access_mcp_resource load_mcp_documentation web_fetch new_task
  report_bug use_skill generate_explanation focus_chain`;

const XML_CALL = new RegExp(
  `<(${[...Object.keys(ACTIONS), ...OTHER_TOOLS.split(/\s+/)].join('|')})>(?=\\s*(?:<|$))([\\s\\S]*?)(?:</\\1>|$)`,
  'g',
);
const FAILURE =
  /^(The tool execution failed|The user denied|Error\b|Skipping tool|Tool was interrupted|Task was interrupted|Command (execution )?(timed out|was cancelled))/;
const COMMAND_STATUS =
  /^Command (?:failed with exit code (-?\d+)|executed(?: successfully)?(?: \(exit code (\d+)\))?)\.\s*?(?:\nOutput:\n|$)/;
const FINAL_CONTENT = /<final_file_content path="[^"]*">\n([\s\S]*)\n<\/final_file_content>/;

export interface StatedCall {
  readonly name: string;
  readonly args: JsonObject;
}

/** Without native tool calls, the model writes them as XML in its text. Nothing in them is escaped. */
export function splitXmlCalls(text: string): (string | StatedCall)[] {
  const pieces: (string | StatedCall)[] = [];
  let end = 0;
  for (const { 0: whole, 1: name = '', 2: inner = '', index } of text.matchAll(XML_CALL)) {
    pieces.push(text.slice(end, index), { name, args: xmlArguments(inner) });
    end = index + whole.length;
  }
  return [...pieces, text.slice(end)];
}

function xmlArguments(inner: string): JsonObject {
  // A file's text can hold any tag, so it runs up to the last one that could close it.
  const found = inner.matchAll(/<(content|diff)>([\s\S]*)<\/\1>|<(\w+)>([\s\S]*?)<\/\3>/g);
  const entries = [...found].map((match) => [match[1] ?? match[3], (match[2] ?? match[4])?.replace(/^\n|\n$/g, '')]);
  return Object.fromEntries(entries);
}

export function callOf({ name, args }: StatedCall): ToolCall {
  const action = lookup(ACTIONS, name) ?? 'other';
  const path = asString(args.path ?? args.absolutePath)?.trim();
  const call = { name, action, outcome: 'none', path } as const;
  if (action === 'read') return { ...call, subject: args.start_line || args.end_line ? 'part of the file' : undefined };
  if (action === 'shell') return { ...call, command: asString(args.command)?.trim() };
  const edits = action === 'edit' ? editsOf(path, args) : [];
  if (edits.length > 0) return { ...call, path: path ?? edits[0]?.path, edits };
  const subject = asString(args.regex ?? args.query ?? args.question ?? args.url ?? args.tool_name ?? args.prompt_1);
  return { ...call, subject, input: JSON.stringify(args) };
}

function editsOf(path: string | undefined, args: JsonObject): FileEdit[] {
  if (!path) return parseApplyPatch(asString(args.input) ?? '');
  if (typeof args.content === 'string') return [{ path, change: 'write', contentAfter: args.content }];
  const blocks = searchReplaceBlocks(asString(args.diff)?.split(/\r?\n/) ?? []);
  const replacements = blocks.map(({ before, after }) => ({ before, after }));
  return replacements.length > 0 ? [{ path, change: 'modify', replacements }] : [];
}

export function resultOf(call: ToolCall, text: string, isError: boolean): ToolResult {
  if (isError || FAILURE.test(text)) return { outcome: 'failed', text };
  if (call.action === 'shell') {
    const [status = '', failedWith, succeededWith] = COMMAND_STATUS.exec(text) ?? [];
    const code = failedWith ?? succeededWith;
    const exitCode = code === undefined ? undefined : Number(code);
    return { outcome: exitCode ? 'failed' : 'ok', exitCode, text: text.slice(status.length) };
  }
  if (call.action === 'read' && !call.subject) {
    const [, listing, total] = /^([\s\S]*)\n\n\(File has (\d+) lines total\.\)\s*$/.exec(text) ?? [];
    const content = listing === undefined ? undefined : withoutLineNumbers(listing, NUMBERED);
    return { outcome: 'ok', text, fileContent: content?.split('\n').length === Number(total) ? content : undefined };
  }
  const [edit, ...others] = call.edits ?? [];
  const contentAfter = FINAL_CONTENT.exec(text)?.[1];
  if (!edit || others.length > 0 || contentAfter === undefined) return { outcome: 'ok', text };
  const problems = /New problems detected[\s\S]*$/.exec(text.slice(text.lastIndexOf('</final_file_content>')))?.[0];
  const shown = [text.split('\n', 1)[0], problems].filter(Boolean).join('\n\n');
  return { outcome: 'ok', text: shown, edits: [{ ...edit, contentAfter }] };
}
