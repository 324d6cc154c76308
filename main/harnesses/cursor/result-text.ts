/** The editor stores results as structures. These are put into words; any other is shown as its JSON. */
import type { ToolAction } from '../../../shared/events.ts';
import {
  asObject,
  asObjects,
  asString,
  asStrings,
  isObject,
  type JsonObject,
  parseJson,
} from '../../../shared/json.ts';
import { firstText } from '../cursor-cli/tools.ts';
import { nested } from './chat.ts';

const ERROR_FIELDS = ['modelVisibleErrorMessage', 'clientVisibleErrorMessage', 'message', 'error'];
const TEXT_FIELDS = ['output', 'contents', 'resultForModel', 'result', 'markdown'];
/** For these, the other fields of the call say all that the structure does. */
const SHOWN_ELSEWHERE: readonly ToolAction[] = ['shell', 'edit', 'todo'];

export function resultText(action: ToolAction, data: JsonObject): string {
  if (data.error)
    return firstText(nested(data.error), ERROR_FIELDS) ?? asString(data.error) ?? JSON.stringify(data.error);
  const result = parseJson(data.result) ?? data.result;
  if (!isObject(result)) return asString(data.result) ?? '';
  const text = firstText(result, TEXT_FIELDS) ?? grepText(result) ?? codeSearchText(result);
  if (text !== undefined) return text;
  return SHOWN_ELSEWHERE.includes(action) || Object.keys(result).length === 0 ? '' : JSON.stringify(result, null, 2);
}

function grepText(result: JsonObject): string | undefined {
  const { workspaceResults } = asObject(result.success);
  const workspaces = Object.values(asObject(workspaceResults)).map(asObject);
  const isUnderstood = workspaces.every((found) =>
    Object.keys(found).every((key) => key === 'content' || key === 'files'),
  );
  if (!workspaceResults || !isUnderstood) return undefined;
  const lines = workspaces.flatMap(({ content, files }) => [
    ...asStrings(asObject(files).files),
    ...asObjects(asObject(content).matches).flatMap(({ file, matches }) => [
      asString(file) ?? '',
      ...asObjects(matches).map(
        (line) => `${line.lineNumber ?? ''}${line.isContextLine ? '-' : ':'}${line.content ?? ''}`,
      ),
    ]),
  ]);
  return lines.join('\n');
}

function codeSearchText({ codeResults }: JsonObject): string | undefined {
  const blocks = asObjects(codeResults).map(({ codeBlock }) => asObject(codeBlock));
  if (blocks.length === 0) return undefined;
  return blocks.map((block) => asStrings([block.relativeWorkspacePath, block.contents]).join('\n')).join('\n\n');
}
