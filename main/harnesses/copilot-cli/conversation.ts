/** The events that hold messages, calls and results. */
import { asObject, asObjects, asString } from '../../../shared/json.ts';
import { tagText } from '../common/tags.ts';
import { type ImageDraft, within } from '../decoder.ts';
import { add, type Scene } from './scene.ts';
import { afterQuery, todosIn, writesTodos } from './todo-statements.ts';
import { describeCall, describeResult, imagesIn } from './tools.ts';

export function takeUserMessage(scene: Scene): void {
  const { data, thread, at, key, ref } = scene;
  const text = asString(data.content) ?? '';
  const source = asString(data.source);
  // A subagent's task comes from an agent, and is its prompt all the same.
  const isTask = thread.agentId !== undefined && (!source || source.startsWith('agent-'));
  if (!isTask && ((source && source !== 'user') || data.isAutopilotContinuation === true)) {
    add(scene, { kind: 'context', label: source ?? 'Autopilot', text, at });
    return;
  }
  const images = attachedImages(scene);
  if (text.trim() || images.length > 0) {
    add(scene, { kind: 'prompt', text, at, images });
    thread.promptKeys.push(key);
  }
  if (data.transformedContent)
    thread.session.copy(key, within(ref, '/data/transformedContent', data.transformedContent));
  const files = asObjects(data.attachments).flatMap(({ path, filePath }) => asString(path ?? filePath) ?? []);
  if (files.length > 0)
    add(scene, { kind: 'context', label: 'Attached files', text: files.join('\n'), at }, `${key}/files`);
}

function attachedImages({ data, gathered }: Scene): ImageDraft[] {
  return asObjects(data.attachments).flatMap((attachment) => {
    const { assetId } = attachment;
    const asset = gathered.events.find(
      ({ type, data }) => type === 'session.binary_asset' && assetId && data.assetId === assetId,
    );
    if (!asset) return imagesIn([attachment]);
    return imagesIn([{ ...attachment, ...asset.data }]).map((image) => ({ ...image, in: asset.ref }));
  });
}

export function takeSystemMessage(scene: Scene): void {
  const { data, thread, out, at, ref } = scene;
  out.instructions(ref);
  const text = tagText(asString(data.content) ?? '', 'custom_instruction')?.trim();
  if (!text || text === thread.instructions) return;
  thread.instructions = text;
  add(
    scene,
    { kind: 'context', label: 'Custom instructions', text, at, anchor: true },
    scene.key,
    within(ref, '/data/content', data.content),
  );
}

export function takeReasoning(scene: Scene, field = 'content'): void {
  const { data, thread, at } = scene;
  const text = asString(data[field]) ?? '';
  if (!text.trim()) return;
  const piece = within(scene.ref, `/data/${field}`, text);
  // 1.0.22 repeats the last reasoning on every later message.
  if (thread.reasoning?.text === text && !data.apiCallId) thread.session.copy(thread.reasoning.key, piece);
  else {
    thread.reasoning = { key: `${scene.key}/reasoning`, text };
    add(scene, { kind: 'reasoning', text, at, model: thread.model }, thread.reasoning.key, piece);
  }
  if (data.reasoningBlocks)
    thread.session.copy(thread.reasoning.key, within(scene.ref, '/data/reasoningBlocks', data.reasoningBlocks));
}

export function takeAssistantMessage(scene: Scene): void {
  const { data, thread, threads, at, ref } = scene;
  thread.model = asString(data.model) ?? thread.model;
  thread.session.describe({ rateLimit: null });
  takeReasoning(scene, 'reasoningText');
  const text = asString(data.content) ?? '';
  if (text.trim()) {
    add(scene, { kind: 'reply', text, at, model: thread.model });
    thread.lastReplyKey = scene.key;
  }
  for (const [index, request] of asObjects(data.toolRequests).entries()) {
    const key = `${scene.key}/${index}`;
    const tool = describeCall(asString(request.name) ?? 'unknown', request.arguments);
    // The early documents have the request elsewhere, and in another shape.
    add(
      scene,
      { kind: 'tool', tool, text: '', at },
      key,
      ref.pointer ? ref : within(ref, `/data/toolRequests/${index}`, request),
    );
    threads.calls.set(String(request.toolCallId), { thread, key });
  }
}

export function takeUserCommand(scene: Scene): void {
  const { data, thread, threads, key, at } = scene;
  const { command, name } = describeCall(asString(data.toolName) ?? 'unknown', data.arguments);
  add(scene, {
    kind: 'notice',
    label: 'Command',
    text: `!${command ?? asString(asObject(data.arguments).command) ?? name}`,
    at,
  });
  threads.calls.set(String(data.toolCallId), { thread, key });
}

export function takeCallStart(scene: Scene): void {
  const { data, thread, threads, key, at, ref } = scene;
  const call = threads.calls.get(String(data.toolCallId));
  if (call) call.thread.session.copy(call.key, ref);
  else
    add(scene, {
      kind: 'tool',
      tool: describeCall(asString(data.toolName) ?? 'unknown', data.arguments),
      text: '',
      at,
    });
  threads.calls.set(String(data.toolCallId), { thread, key, ...call, startedAt: at });
}

export function takeCallEnd({ data, threads, out, at, ref }: Scene): void {
  const call = threads.calls.get(String(data.toolCallId));
  const event = call?.thread.session.get(call.key);
  if (!call || !event) {
    out.problem('The result belongs to no call in the log', ref);
    return;
  }
  const { session } = call.thread;
  const { content, detailedContent } = asObject(data.result);
  if (event.kind !== 'tool') {
    session.revise(call.key, { ...event, text: `${event.text}\n${asString(content) ?? ''}` }, ref);
    return;
  }
  const result = describeResult(event.tool, data);
  const query = event.tool.name === 'sql' && result.outcome === 'ok' ? (event.tool.input ?? '') : '';
  const changesTodos = writesTodos(query);
  if (changesTodos) {
    threads.todos = afterQuery(threads.todos, query);
    threads.lastTodoCall = call;
  }
  const todos = changesTodos && threads.todos ? todosIn(threads.todos) : undefined;
  const durationMs = at && call.startedAt && at >= call.startedAt ? at - call.startedAt : undefined;
  session.result(call.key, { ...result, todos, durationMs }, ref);
  if (detailedContent && !result.edits)
    session.copy(call.key, within(ref, '/data/result/detailedContent', detailedContent));
  if (event.tool.childKey && content) {
    const child = [...threads.all].find(({ key }) => key === event.tool.childKey);
    if (child?.session.get(child.lastReplyKey ?? '')?.text === content)
      child.session.copy(child.lastReplyKey ?? '', ref);
  }
}

export function takeSubagentStart(scene: Scene): void {
  const { data, thread, threads, agentId, at } = scene;
  thread.model = asString(data.model) ?? thread.model;
  const call = threads.calls.get(String(data.toolCallId));
  const event = call?.thread.session.get(call.key);
  if (!call || event?.kind !== 'tool' || thread === threads.main) return;
  threads.alias(String(data.toolCallId), thread);
  call.thread.session.revise(call.key, { ...event, tool: { ...event.tool, action: 'delegate', childKey: thread.key } });
  const parent = call.thread.agentId ? ({ key: call.thread.key, relation: 'subagent' } as const) : undefined;
  thread.session.describe({ title: event.tool.subject, parent });
  // Releases that give a subagent no id do not log its task again.
  if (!agentId && event.tool.input) add(scene, { kind: 'prompt', text: event.tool.input, at });
}
