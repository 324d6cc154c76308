import { asObject, type JsonObject } from '../../../shared/json.ts';
import type { Injected, Thread, UserText } from '../pi/entry.ts';

const METADATA = /^\s*([^\n]{1,80}?) \(untrusted[^\n)]*\):\n```json\n(.*?)\n```\s*/s;
const TIME = /^\[[A-Z][a-z]{2} \d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,30}\] ?/;
const TASK = /^\[Subagent Task\]:?\s*/m;
const LAST_LINE = /\n+Begin\.[^\n]*\s*$/;
const HEARTBEAT = /^(?:System: [^\n]*\n+)*(?:Read HEARTBEAT\.md if it exists|\[OpenClaw heartbeat poll\])/;

export function userText(stored: string, message: JsonObject, thread: Thread): UserText {
  const injected: Injected[] = [];
  let text = stored.replace(TIME, '');
  for (let block = METADATA.exec(text); block; block = METADATA.exec(text)) {
    injected.push({ label: block[1] ?? '', text: block[2] ?? '' });
    text = text.slice(block[0].length).replace(TIME, '');
  }
  const label = senderOf(text, message);
  const task =
    text.startsWith('[Subagent ') && (!label || (thread.isSubagent && thread.prompts === 0)) && TASK.exec(text);
  if (task) {
    const briefing = text.slice(0, task.index).trim();
    if (briefing) injected.push({ label: 'Subagent briefing', text: briefing });
    return { typed: text.slice(task.index + task[0].length).replace(LAST_LINE, ''), injected };
  }
  return label ? { injected: [...injected, { label, text }] } : { typed: text, injected };
}

/** Undefined for a person. */
function senderOf(text: string, message: JsonObject): string | undefined {
  const { kind } = asObject(message.provenance);
  if (kind === 'inter_session') return 'From another session';
  if (HEARTBEAT.test(text)) return 'Heartbeat';
  if (text.startsWith('[cron:')) return 'Scheduled job';
  return kind === 'internal_system' || message.display === false ? 'From the harness' : undefined;
}
