/** The records that take messages out of the model's context. Their lines stay in the log. */
import type { KeptContext } from '../../../shared/events.ts';
import { asCount, asObject, asString, type JsonObject } from '../../../shared/json.ts';
import { textOf } from '../common/content-blocks.ts';
import { type Agent, addEvent, type Line } from './state.ts';

const PROMPT_BUDGET = 20_000;
const OLDEST_PROMPTS_BUDGET = 2000;

export function readCompaction(line: Line): void {
  const { value, agent, at } = line;
  const text = asString(value.summary) ?? asString(value.contextSummary) ?? textOf(asObject(value.summary).content);
  const keptCount = value.legacyTail === true ? undefined : asCount(value.keptUserMessageCount);
  const cut = asCount(value.compactedCount ?? value.count) ?? agent.context.length;
  const tail = keptCount === undefined ? agent.context.slice(cut) : [];
  const fromKey = tail.find((key) => key !== null) ?? undefined;
  const key = addEvent(line, {
    kind: 'compaction',
    text,
    at,
    compaction: {
      trigger: agent.trigger ?? null,
      tokensBefore: asCount(value.tokensBefore) ?? null,
      tokensAfter: asCount(value.tokensAfter) ?? null,
      summary: text ? 'readable' : 'unstored',
      kept: keptCount === undefined ? { fromKey } : keptPrompts(agent, keptCount, value),
    },
  });
  const carried = agent.prompts.filter((prompt) => keptCount !== undefined || tail.includes(prompt.key));
  agent.prompts = carried.map((prompt) => ({ key: prompt.key, at: null }));
  agent.context = [...(keptCount === undefined ? [] : carried.map((prompt) => prompt.key)), key, ...tail];
  agent.stepAt = undefined;
  agent.trigger = undefined;
}

/** Over the budget, the prompt at each edge is cut short, so a count of them no longer says what was kept. */
function keptPrompts({ prompts }: Agent, count: number, record: JsonObject): KeptContext {
  if (record.keptHeadUserMessageCount !== undefined) {
    return { prompts: { newestTokens: PROMPT_BUDGET - OLDEST_PROMPTS_BUDGET, oldestTokens: OLDEST_PROMPTS_BUDGET } };
  }
  if (count < prompts.length) return { prompts: { newestTokens: PROMPT_BUDGET } };
  return { eventKeys: prompts.map(({ key }) => key) };
}

export function readUndo({ value, agent, session }: Line): void {
  const count = asCount(value.count) ?? 1;
  const sinceCompaction = agent.prompts.filter(({ at }) => at !== null);
  const first = sinceCompaction[Math.max(0, sinceCompaction.length - count)];
  if (!first) return;
  session.setAbandoned(true, first.key);
  agent.prompts.length = agent.prompts.indexOf(first);
  agent.context.length = first.at ?? 0;
  agent.stepAt = undefined;
}

export function readClear(line: Line): void {
  addEvent(line, { kind: 'notice', label: 'Context cleared', text: 'The context was emptied.', at: line.at });
  Object.assign(line.agent, { context: [], prompts: [], stepAt: undefined });
}
