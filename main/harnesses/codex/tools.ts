/** What each of Codex's tools is asked to do. */
import { posix, win32 } from 'node:path';
import type { FileEdit, ToolCall } from '../../../shared/events.ts';
import { asObject, asString, asStrings, type JsonObject, lookup } from '../../../shared/json.ts';
import { parseApplyPatch } from '../common/apply-patch.ts';
import { todosOf } from '../common/todos.ts';
import { withoutImages } from './content.ts';

type Details = Omit<ToolCall, 'name' | 'outcome'>;
type Describe = (args: JsonObject, cwd: string | undefined) => Details;

const SHELL = /(^|[\\/])(bash|zsh|sh|dash|fish|pwsh|powershell|cmd)(\.exe)?$/i;
const SCRIPT_FLAG = /^(-l?c|-command|\/c)$/i;
const PATCH_COMMAND = /^\s*(?:cd\s+(\S+)\s*&&\s*)?apply_?patch\s/;
/** The prefix of a Fernet token. */
const ENCRYPTED = /^gAAAAA[\w=-]+$/;

const TOOLS: Readonly<Record<string, Describe>> = {
  exec_command: shell,
  shell_command: shell,
  shell,
  local_shell: shell,
  'container.exec': shell,
  apply_patch: (args) => patch(asString(args.input) ?? asString(args.patch) ?? '', undefined),
  update_plan: (args) => ({
    action: 'todo',
    subject: asString(args.explanation),
    todos: Array.isArray(args.plan) ? todosOf(args.plan, 'step') : undefined,
  }),
  spawn_agent: spawn,
  view_image: (args) => ({ action: 'read', path: asString(args.path) }),
  read_file: (args) => ({ action: 'read', path: asString(args.file_path) }),
  list_dir: (args) => ({ action: 'search', subject: asString(args.dir_path) }),
  grep_files: (args) => ({ action: 'search', subject: asString(args.pattern), path: asString(args.path) }),
  web_search: (args) => ({ action: 'search', subject: asString(args.query ?? args.url) ?? asStrings(args.queries)[0] }),
  tool_search: (args) => ({ action: 'other', subject: asString(args.query) }),
};

/** `args` is an object, or the text of a free-form call. */
export function describeCall(name: string, args: unknown, cwd: string | undefined): ToolCall {
  const describe = lookup(TOOLS, name);
  const details = describe?.(typeof args === 'string' ? { input: args } : asObject(args), cwd) ?? { action: 'other' };
  const saysAll = details.command ?? details.path ?? details.subject ?? details.todos;
  return { name, outcome: 'none', ...(saysAll === undefined && { input: inputText(args) }), ...details };
}

/** The script of `bash -lc <script>` and its like, or else the arguments as a shell line. */
export function commandLine(command: unknown): string | undefined {
  if (!Array.isArray(command)) return asString(command);
  const argv = asStrings(command);
  if (SHELL.test(argv[0] ?? '') && SCRIPT_FLAG.test(argv.at(-2) ?? '')) return argv.at(-1);
  return argv.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

/** By the rules of the system that the session ran on, which need not be this one. */
export function pathFrom(folder: string | undefined, path: string): string {
  if (folder === undefined || win32.isAbsolute(path)) return path;
  return (/^([a-z]:|\\\\)/i.test(folder) ? win32 : posix).join(folder, path);
}

function shell(args: JsonObject, cwd: string | undefined): Details {
  const given = args.cmd ?? args.command;
  const command = commandLine(given);
  const workdir = asString(args.workdir ?? args.working_directory);
  const folder = workdir === cwd ? undefined : workdir;
  const [isPatch, entered] = PATCH_COMMAND.exec(command ?? '') ?? [];
  if (command && isPatch) {
    // As an argument of its own the patch is unquoted.
    const text = asStrings(given).find((word) => word.startsWith('*** Begin Patch')) ?? command;
    const edit = patch(text, entered ? pathFrom(folder, entered.replace(/["']/g, '')) : folder);
    if (edit.path) return edit;
  }
  return { action: 'shell', command, ...(folder !== undefined && { input: inputText(args) }) };
}

function patch(text: string, folder: string | undefined): Details {
  const edits = parseApplyPatch(text).map(
    (edit): FileEdit => ({
      ...edit,
      path: pathFrom(folder, edit.path),
      ...(edit.movedTo && { movedTo: pathFrom(folder, edit.movedTo) }),
    }),
  );
  return edits[0] ? { action: 'edit', path: edits[0].path, edits } : { action: 'edit' };
}

function spawn(args: JsonObject): Details {
  const message = asString(args.message);
  return { action: 'delegate', subject: message && !ENCRYPTED.test(message) ? message : asString(args.task_name) };
}

function inputText(args: unknown): string | undefined {
  const text =
    asString(args) ??
    JSON.stringify(args, (_, value) => (ENCRYPTED.test(asString(value) ?? '') ? '[encrypted]' : value));
  return text === undefined || text === '{}' ? undefined : withoutImages(text);
}
