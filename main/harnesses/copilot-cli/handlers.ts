/** What each type of event does. */
import type { Compaction } from '../../../shared/events.ts';
import { asCount, asObject, asString, lookup } from '../../../shared/json.ts';
import {
  takeAssistantMessage,
  takeCallEnd,
  takeCallStart,
  takeReasoning,
  takeSubagentStart,
  takeSystemMessage,
  takeUserCommand,
  takeUserMessage,
} from './conversation.ts';
import { add, type Handler, notice, type Scene } from './scene.ts';

const HANDLERS: Readonly<Record<string, Handler>> = {
  'session.start': takeOpening,
  'session.resume': takeOpening,
  'session.context_changed': ({ thread, data }) => thread.session.describe({ branch: asString(data.branch) }),
  'session.model_change': (scene) => switchModel(scene, scene.data.newModel),
  'session.auto_mode_resolved': (scene) => switchModel(scene, scene.data.chosenModel),
  'session.title_changed': ({ thread, data }) => thread.session.describe({ title: asString(data.title) }),
  'session.info': (scene) => notice(scene, 'Notice', scene.data.message),
  'session.warning': (scene) => notice(scene, 'Warning', scene.data.message),
  'session.error': takeError,
  'session.compaction_start': ({ thread }) => {
    thread.sinceCompactionStart = [];
  },
  'session.compaction_complete': takeCompaction,
  'session.truncation': takeTruncation,
  'system.message': takeSystemMessage,
  'system.notification': (scene) => addContext(scene, 'Notification', scene.data.content),
  'skill.invoked': (scene) => addContext(scene, `Skill ${asString(scene.data.name) ?? ''}`.trim(), scene.data.content),
  'hook.end': (scene) => addContext(scene, 'Hook output', asObject(scene.data.output).additionalContext),
  'user.message': takeUserMessage,
  'assistant.message': takeAssistantMessage,
  'assistant.reasoning': takeReasoning,
  'tool.user_requested': takeUserCommand,
  'tool.execution_start': takeCallStart,
  'tool.execution_complete': takeCallEnd,
  'subagent.started': takeSubagentStart,
  'subagent.failed': (scene) => notice(scene, 'Error', scene.data.error, true),
  abort: (scene) => notice(scene, 'Interrupted', scene.data.reason ?? 'The turn was stopped.'),
};

/** Usage is read apart from the timeline. */
const BOOKKEEPING =
  /^(assistant\.(turn_start|turn_end|intent|usage)|(hook|permission)\.\w+|subagent\.(configured|completed|selected|deselected)|session\.(usage_\w+|shutdown|binary_asset|idle|task_complete|(permissions|mode|plan|workspace_file)_changed))$/;

export function takeEvent(scene: Scene): void {
  const handler = lookup(HANDLERS, scene.type);
  if (handler) handler(scene);
  else if (!BOOKKEEPING.test(scene.type)) scene.out.unknown(scene.type, scene.ref);
}

function switchModel({ thread }: Scene, model: unknown): void {
  if (typeof model === 'string') thread.model = model === 'auto' ? undefined : model;
}

function addContext(scene: Scene, label: string, content: unknown): void {
  const text = asString(content);
  if (text) add(scene, { kind: 'context', label, text, at: scene.at });
}

function takeOpening(scene: Scene): void {
  switchModel(scene, scene.data.selectedModel);
  scene.thread.session.describe({ branch: asString(asObject(scene.data.context).branch) });
}

function takeError(scene: Scene): void {
  const { data, thread } = scene;
  notice(scene, 'Error', data.message, true);
  if (data.errorType === 'rate_limit' || data.statusCode === 429)
    thread.session.describe({ rateLimit: { resetsAt: null } });
}

function takeCompaction(scene: Scene): void {
  const { data, thread, gathered, key, at } = scene;
  const [meanwhile] = thread.sinceCompactionStart ?? [];
  thread.sinceCompactionStart = undefined;
  if (data.success === false) {
    notice(scene, 'Compaction failed', data.error ?? 'The history was left as it was.', true);
    return;
  }
  const text = asString(data.summaryContent) ?? '';
  const compaction: Compaction = {
    trigger: data.trigger === undefined ? null : data.trigger === 'manual' ? 'manual' : 'auto',
    tokensBefore: wholeContext(scene, data.preCompactionTokens),
    tokensAfter: wholeContext(scene, data.postCompactionTokens),
    summary: text ? 'readable' : 'unstored',
    // The log does not show it, but every prompt is sent again.
    kept: { eventKeys: [...thread.promptKeys], fromKey: meanwhile },
  };
  add(scene, { kind: 'compaction', text, at, compaction });
  thread.session.describe({ contextWindow: asCount(data.tokenLimit) });
  const checkpoint = gathered.checkpoints.get(Number(data.checkpointNumber));
  if (checkpoint && !thread.agentId) thread.session.copy(key, checkpoint);
}

/** Some releases count only the conversation, which shows when the figure is below the system prompt's. */
function wholeContext({ data }: Scene, stated: unknown): number | null {
  const [tokens, system = 0, tools = 0] = [stated, data.systemTokens, data.toolDefinitionsTokens].map(asCount);
  if (tokens === undefined) return null;
  return tokens < system ? tokens + system + tools : tokens;
}

/** The log does not say which messages went, so nothing can be judged as kept or dropped. */
function takeTruncation(scene: Scene): void {
  const removed = asCount(scene.data.messagesRemovedDuringTruncation);
  if (removed === 0) return;
  notice(scene, 'Context truncated', `${removed ?? 'Some'} old messages were cut from the context, with no summary.`);
}
