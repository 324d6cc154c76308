/** How a call ended. An output has no error flag, so that is read from its text, in whichever form the release gives it. */
import { asNumber, asObject, asObjects, asString, isObject, type JsonObject, parseJson } from '../../../shared/json.ts';
import type { ToolResult } from '../decoder.ts';
import { imagesOf, textsOf, withoutImages } from './content.ts';
import type { Call } from './state.ts';

const HEADER = /^(?:(?:Chunk ID|Wall time|Exit code|Process|Original token count|Total output lines)\b.*\n)+Output:\n?/;
const REFUSAL =
  /^(Wall time.*\n)?(aborted\b|err(or)?:|execution error|unsupported (custom tool )?call|failed (to|in)|unable to|[\w ]{1,40} (failed|rejected)(:| by| for)|command timed out)/i;

export interface Outcome extends ToolResult {
  readonly text: string;
  /** The command is still running under this number. */
  readonly process?: string;
}

export function outcomeOf(output: unknown, role: Call['role']): Outcome {
  const content = isObject(output) ? output.content : output;
  const text = textsOf(content).join('\n');
  const runsCommand = role === 'shell' || role === 'edit' || role === 'poll';
  const outcome = runsCommand ? (fromHeader(text) ?? fromJson(text)) : fromContentBlocks(text);
  if (outcome) return { ...outcome, text: withoutImages(outcome.text) };
  const failed = asObject(output).success === false || REFUSAL.test(text);
  const images = imagesOf(content);
  return { text: withoutImages(text), outcome: failed ? 'failed' : 'ok', ...(images.length > 0 && { images }) };
}

export function exitOutcome(exitCode: number | undefined): Pick<ToolResult, 'outcome' | 'exitCode'> {
  return exitCode === undefined ? { outcome: 'none' } : { outcome: exitCode === 0 ? 'ok' : 'failed', exitCode };
}

/** The JSON of the old `shell` tool, and that of `exec_command` when a script prints its result. */
export function fromJson(text: string): Outcome | undefined {
  const result = text.startsWith('{') ? asObject(parseJson(text)) : {};
  const output = asString(result.output);
  const facts: JsonObject = isObject(result.metadata) ? result.metadata : result;
  const exitCode = asNumber(facts.exit_code);
  const process = asNumber(facts.session_id)?.toString();
  if (output === undefined || (exitCode === undefined && process === undefined)) return undefined;
  return commandOutcome(output, exitCode, asNumber(facts.duration_seconds ?? facts.wall_time_seconds), process);
}

export function fromHeader(text: string): Outcome | undefined {
  const [header] = HEADER.exec(text) ?? [];
  if (!header) return undefined;
  const number = (pattern: RegExp): number | undefined => asNumber(Number(pattern.exec(header)?.[1]));
  const exitCode = number(/(?:Exit code:|exited with code) (-?\d+)/);
  const process = number(/running with session ID (\d+)/)?.toString();
  return commandOutcome(text.slice(header.length), exitCode, number(/Wall time: ([\d.]+)/), process);
}

function commandOutcome(text: string, exitCode?: number, seconds?: number, process?: string): Outcome {
  if (exitCode === undefined) return { text, outcome: 'none', process };
  return { text, ...exitOutcome(exitCode), ...(seconds !== undefined && { durationMs: Math.round(seconds * 1000) }) };
}

/** An MCP tool's content blocks as JSON in a string, where a screenshot would otherwise become text. */
function fromContentBlocks(text: string): Outcome | undefined {
  if (!text.startsWith('[{')) return undefined;
  const blocks = parseJson(text);
  const texts = textsOf(blocks);
  const images = asObjects(blocks).filter(({ type }) => type === 'image');
  if (!Array.isArray(blocks) || texts.length + images.length < blocks.length || !asObject(blocks[0]).type)
    return undefined;
  return { text: [...texts, ...images.map(() => '[image]')].join('\n'), outcome: 'ok' };
}
