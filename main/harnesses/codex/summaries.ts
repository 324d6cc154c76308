/** The fixed phrases by which the messages around a compaction are known. */

const REQUESTS = [
  'You are performing a CONTEXT CHECKPOINT COMPACTION',
  'You have exceeded the maximum number of tokens',
];
const LEAD_IN = 'Another language model started to solve';
/** Opens the one message in which 0.42 hands the model both the user's messages and the summary. */
const BRIDGE = 'You were originally given instructions';

export const COMPACTION_DONE = 'Compact task completed';

export function isSummaryRequest(text: string): boolean {
  return REQUESTS.some((request) => text.startsWith(request));
}

/** A user message that hands a summary to the model. */
export function isSummaryMessage(text: string): boolean {
  return text.startsWith(LEAD_IN) || text.startsWith(BRIDGE);
}

/** An assistant message that is a summary, in files that have no `compacted` line. */
export function isCheckpoint(text: string): boolean {
  return text.trimStart().startsWith('**CONTEXT CHECKPOINT');
}

export function withoutLeadIn(message: string): string {
  const start = message.startsWith(BRIDGE) ? message.indexOf(LEAD_IN) : 0;
  const end = message.startsWith(LEAD_IN, start) ? message.indexOf('\n', start) : -1;
  return message.slice(end + 1).trim();
}
