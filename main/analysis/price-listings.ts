/** Finds a model in the price table under the names that harnesses give it, and never takes a neighbour for it. */
import { calcPrice, findProvider, type MatchLogic, type ModelInfo, type Provider } from '@pydantic/genai-prices';

export interface Listing {
  /** A name under which `provider` lists the model. */
  readonly name: string;
  readonly provider: Provider;
  readonly info: ModelInfo;
}

const SNAPSHOT_SUFFIX = /[-@](\d{8}|\d{4}-\d{2}-\d{2}|\d{2}-\d{2}|\d{2}-\d{4}|\d{3,4}|v\d(:\d)?|latest|preview)$/;
/** These makers charge the same however hard a model thinks; others sell a `-thinking` model at its own price. */
const EFFORT_SUFFIX = /^((?:claude|gpt|gemini)-.+?)(?:[-:](?:thinking|minimal|low|medium|high|xhigh))+$/;
const VERSION_FIRST = /^claude-(\d(?:[.-]\d)?)-(opus|sonnet|haiku)/;
const BEDROCK_PREFIX = /^([a-z-]+\.)?anthropic\./;
const LOCAL_RUNTIME = /^(ollama|ollama_chat|lm[-_]?studio|llama[.-]?cpp|vllm|local)\//;

export function findListing(model: string): Listing | null {
  const id = model
    .trim()
    .toLowerCase()
    .replace(/\[\w+]$/, '')
    // Some stores have only the name on the menu, such as "Claude Sonnet 4.6 (Thinking)".
    .replace(/ \((\w+)\)$/, '-$1')
    .replaceAll(' ', '-');
  if (LOCAL_RUNTIME.test(id)) return null;
  for (const [name, providerId] of placesToLook(id)) {
    const found = calcPrice({}, name, { providerId });
    if (found && namesModel(name, found.model)) return { name, provider: found.provider, info: found.model };
  }
  return null;
}

/** The maker's own price comes before a reseller's, whose entries often lack cache rates. */
function* placesToLook(id: string): Generator<[name: string, providerId?: string]> {
  const [route = '', ...rest] = id.split('/');
  const name = rest.at(-1) ?? id;
  if (BEDROCK_PREFIX.test(name)) yield [name, 'aws'];
  const bare = name.replace(BEDROCK_PREFIX, '');
  const plain = bare.replace(EFFORT_SUFFIX, '$1');
  for (const spelling of new Set([bare, plain, plain.replace(VERSION_FIRST, 'claude-$2-$1')])) yield [spelling];
  if (rest.length > 0) yield* [[id], [rest.join('/'), route]];
  // For makers that have no table of their own. A name without a version, such as `auto`, could be anyone's.
  const resold = /\d/.test(name) ? findProvider({ providerId: 'openrouter' })?.models : undefined;
  for (const entry of resold ?? []) if (entry.id.endsWith(`/${name}`)) yield [entry.id, 'openrouter'];
}

/** The table matches by prefix, which would give an unknown `…-turbo` its neighbour's rate. Only snapshots may differ. */
function namesModel(name: string, info: ModelInfo): boolean {
  if (name === info.id.toLowerCase() || isSpelledOut(name, info.match)) return true;
  return SNAPSHOT_SUFFIX.test(name) && namesModel(name.replace(SNAPSHOT_SUFFIX, ''), info);
}

function isSpelledOut(name: string, match: MatchLogic): boolean {
  if ('or' in match) return match.or.some((clause) => isSpelledOut(name, clause));
  if ('and' in match) return match.and.some((clause) => isSpelledOut(name, clause));
  if ('regex' in match) return match.regex.endsWith('$') && new RegExp(match.regex).test(name);
  return Object.values(match).some((text) => text.toLowerCase() === name);
}
