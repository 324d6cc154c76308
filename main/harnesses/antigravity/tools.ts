import type { FileEdit, Replacement, ToolAction, ToolCall } from '../../../shared/events.ts';
import { asObjects, asString, asStrings, type JsonObject, lookup } from '../../../shared/json.ts';
import { withoutLineNumbers } from '../common/file-text.ts';
import { pathOfUri } from '../common/file-uri.ts';
import { argumentsText, hunksOfDiff } from '../common/tool-calls.ts';
import type { ToolResult } from '../decoder.ts';
import type { Call, Result } from './step.ts';

const ACTIONS = {
  view_file: 'read',
  read_file: 'read',
  replace_file_content: 'edit',
  multi_replace_file_content: 'edit',
  write_to_file: 'edit',
  run_command: 'shell',
  grep_search: 'search',
  find_by_name: 'search',
  list_dir: 'search',
  codebase_search: 'search',
  invoke_subagent: 'delegate',
} as const;

const CUT = /<truncated \d+ bytes>/;
const EXIT =
  /^\s*The command (?:exited with code (-?\d+)\.|failed with exit code: (-?\d+)|completed successfully\.)[ \t]*\n?/;
const DIFF = /\[diff_block_start\]\n([\s\S]*\n)\[diff_block_end\]/;

export function describeCall({ name, args }: Call): ToolCall {
  const call = { name, action: lookup(ACTIONS, name) ?? 'other', outcome: 'none' } as const;
  const first = (...fields: string[]): string | undefined =>
    asStrings(fields.map((field) => args[field])).find(Boolean);
  const stated = first('AbsolutePath', 'TargetFile', 'Path');
  const path = pathOfUri(stated) ?? stated;
  switch (call.action) {
    case 'read':
      return { ...call, path };
    case 'shell':
      return { ...call, command: first('CommandLine') };
    case 'edit': {
      const edit = path === undefined ? undefined : editOf(path, args);
      return edit ? { ...call, path, edits: [edit] } : { ...call, path, input: argumentsText(args) };
    }
    case 'delegate': {
      const tasks = asStrings([args, ...asObjects(args.Subagents)].map((subagent) => subagent.Prompt));
      return { ...call, subject: first('Role') ?? tasks[0], input: tasks.join('\n\n') || argumentsText(args) };
    }
    default: {
      const subject = first('Query', 'query', 'Pattern', 'DirectoryPath', 'Url', 'toolSummary');
      return { ...call, subject, input: argumentsText(args) };
    }
  }
}

/** Text that the mirror cut must not pass for the file's. */
function editOf(path: string, args: JsonObject): FileEdit | undefined {
  if (
    CUT.test(JSON.stringify([args.CodeContent, args.TargetContent, args.ReplacementContent, args.ReplacementChunks]))
  ) {
    return undefined;
  }
  if (typeof args.CodeContent === 'string') return { path, change: 'write', contentAfter: args.CodeContent };
  const replacements = [args, ...asObjects(args.ReplacementChunks)].flatMap((chunk): Replacement[] => {
    const [before, after] = [asString(chunk.TargetContent), asString(chunk.ReplacementContent)];
    if (before === undefined || after === undefined) return [];
    return [{ before, after, ...(chunk.AllowMultiple === true && { all: true }) }];
  });
  return replacements.length > 0 ? { path, change: 'modify', replacements } : undefined;
}

/** What a result adds to its call. Since 1.2, exit codes and diffs are only in its text. */
export function readResult(call: ToolCall, result: Result): ToolResult {
  const { text, outcome, exitCode, fileContent, childKey, durationMs } = result;
  const stated = { text: text.replace(/^\n+/, ''), outcome, exitCode, fileContent, durationMs };
  if (call.action === 'delegate')
    return { ...stated, childKey: childKey ?? conversationIdIn(text, 'conversationId\\W+') };
  if (result.isBare) return stated;
  if (call.action === 'shell') return { ...stated, ...commandResult(text) };
  if (call.action === 'read') return { ...stated, fileContent: fileContent ?? wholeFile(text) };
  const patch = call.action === 'edit' && !CUT.test(text) ? hunksOfDiff(DIFF.exec(text)?.[1]) : undefined;
  if (!patch || call.path === undefined) return stated;
  return { ...stated, edits: [{ path: call.path, change: 'modify', ...call.edits?.[0], patch }] };
}

export function actionShownBy(resultText: string): ToolAction | undefined {
  if (EXIT.test(resultText)) return 'shell';
  if (resultText.startsWith('File Path: ')) return 'read';
  return resultText.startsWith('The following changes were made') ? 'edit' : undefined;
}

export function conversationIdIn(text: string, lead: string): string | undefined {
  return new RegExp(`${lead}([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})`).exec(text)?.[1];
}

/** Only the first line counts: the output below it can quote another command's. */
function commandResult(text: string): ToolResult {
  const [status, exited, failed] = EXIT.exec(text) ?? [];
  if (status === undefined) return {};
  const exitCode = Number(exited ?? failed ?? 0);
  const output = text.slice(status.length).replace(/^\t*Output:\n\t{0,4}/, '');
  return {
    text: /^\s*Stdout:\s*Stderr:\s*$/.test(output) ? '' : output,
    exitCode,
    ...(exitCode !== 0 && { outcome: 'failed' }),
  };
}

/** The listing is the whole file when it has as many bytes as the header states. */
function wholeFile(text: string): string | undefined {
  const listing = /^1: .*(?:\r?\n\d+: .*)*\r?/m.exec(text)?.[0];
  const content = listing === undefined ? undefined : withoutLineNumbers(listing, /^(\d+): /);
  const bytes = Number(/^Total Bytes: (\d+)/m.exec(text)?.[1]);
  return content !== undefined && Buffer.byteLength(content) === bytes ? content : undefined;
}
