import { structuredPatch } from 'diff';
import type { Tokens } from '../../../shared/usage.ts';
import { formatApplyPatch } from '../common/apply-patch.ts';
import { patchFromHunks } from '../common/file-text.ts';
import type { SampleSession, SampleStep, SampleWriter } from '../sample.ts';
import { SampleRollout } from './sample-rollout.ts';

type Step<Kind extends SampleStep['kind']> = Extract<SampleStep, { readonly kind: Kind }>;

/** Writes paginated rollouts with direct tool calls, and each copy that Codex stores. */
export const sampleWriter: SampleWriter = {
  // Codex has no tool for reading files.
  gaps: ['read'],
  write: async (home, session) => ({ nativeId: session.id, usage: writeThread(home, session) }),
};

function writeThread(home: string, session: SampleSession, parent?: string): Tokens | null {
  const rollout = new SampleRollout(home, session, parent);
  for (const step of session.steps) writeStep(rollout, step);
  rollout.save();
  return rollout.usage;
}

function writeStep(rollout: SampleRollout, step: SampleStep): void {
  if (step.kind === 'prompt') writePrompt(rollout, step);
  else if (step.kind === 'reply') writeReply(rollout, step);
  else if (step.kind === 'reasoning') writeReasoning(rollout, step);
  else if (step.kind === 'shell') writeShell(rollout, step);
  else if (step.kind === 'edit') writeEdit(rollout, step);
  else if (step.kind === 'todos') writePlan(rollout, step);
  else if (step.kind === 'subagent') writeSubagent(rollout, step);
  else if (step.kind === 'compaction') writeCompaction(rollout, step);
  else if (step.kind === 'rewind') rollout.rewind();
}

function writePrompt(rollout: SampleRollout, { text, pngBase64 }: Step<'prompt'>): void {
  rollout.startTurn(text);
  const message = userMessage(text, 'user.text');
  const images = pngBase64 ? [{ type: 'input_image', image_url: `data:image/png;base64,${pngBase64}` }] : [];
  rollout.add('response_item', { ...message, content: [...message.content, ...images] });
  rollout.completed({ type: 'UserMessage', id: rollout.kit.uuid(), content: [{ type: 'text', text }] });
}

function writeReply(rollout: SampleRollout, { text }: Step<'reply'>): void {
  const id = `msg_${rollout.kit.hex(32)}`;
  rollout.kit.tick();
  rollout.completed({ type: 'AgentMessage', id, content: [{ type: 'Text', text }] });
  rollout.add('response_item', { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text }] });
  rollout.recordRequest();
  rollout.countTokens();
  rollout.lastReply = text;
}

function writeReasoning(rollout: SampleRollout, { text }: Step<'reasoning'>): void {
  const id = `rs_${rollout.kit.hex(32)}`;
  rollout.kit.tick();
  rollout.completed({ type: 'Reasoning', id, summary_text: [text], raw_content: [] });
  rollout.add('response_item', { type: 'reasoning', id, summary: [{ type: 'summary_text', text }] });
}

function writeShell(rollout: SampleRollout, { command, output, exitCode }: Step<'shell'>): void {
  const call = { name: 'exec_command', arguments: JSON.stringify({ cmd: command, workdir: rollout.session.cwd }) };
  writeCall(rollout, 'function_call', call, (id, milliseconds) => {
    rollout.completed({
      type: 'CommandExecution',
      id,
      command: ['/bin/bash', '-lc', command],
      status: exitCode === 0 ? 'completed' : 'failed',
      aggregated_output: output,
      exit_code: exitCode,
      duration: { secs: Math.floor(milliseconds / 1000), nanos: (milliseconds % 1000) * 1e6 },
    });
    return `Wall time: ${milliseconds / 1000} seconds\nProcess exited with code ${exitCode}\nOutput:\n${output}`;
  });
}

function writeEdit(rollout: SampleRollout, step: Step<'edit'>): void {
  const { path, before, after } = step;
  writeCall(rollout, 'custom_tool_call', { name: 'apply_patch', input: formatApplyPatch(path, step) }, (id) => {
    const { hunks } = structuredPatch(path, path, `${before.trimEnd()}\n`, `${after.trimEnd()}\n`);
    const change =
      before === '' ? { type: 'add', content: after } : { type: 'update', unified_diff: patchFromHunks(hunks) };
    rollout.completed({
      type: 'FileChange',
      id,
      changes: { [`${rollout.session.cwd}/${path}`]: change },
      status: 'completed',
    });
    return `Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess. Updated the following files:\n${before === '' ? 'A' : 'M'} ${path}\n`;
  });
}

function writePlan(rollout: SampleRollout, { todos }: Step<'todos'>): void {
  const plan = todos.map(({ text, status }) => ({ step: text, status }));
  writeCall(
    rollout,
    'function_call',
    { name: 'update_plan', arguments: JSON.stringify({ plan }) },
    () => 'Plan updated',
  );
}

/** The first generation of subagents, since the second encrypts the task. */
function writeSubagent(rollout: SampleRollout, { task, steps }: Step<'subagent'>): void {
  const { home, session, kit } = rollout;
  writeCall(rollout, 'function_call', { name: 'spawn_agent', arguments: JSON.stringify({ message: task }) }, () => {
    const id = kit.uuid();
    const opening: SampleStep = { kind: 'prompt', text: task };
    writeThread(home, { ...session, id, title: undefined, startedAt: kit.now, steps: [opening, ...steps] }, session.id);
    return JSON.stringify({ agent_id: id });
  });
}

function writeCompaction(rollout: SampleRollout, { summary }: Step<'compaction'>): void {
  const { kit } = rollout;
  const message = `Another language model started to solve this task. Its summary follows.\n${summary}`;
  kit.tick(20_000);
  const answer = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: summary }] };
  rollout.add('response_item', answer, { compaction_output: true });
  rollout.recordRequest();
  rollout.countTokens();
  const kept = rollout.prompts.map((text) => userMessage(text, 'user.text'));
  rollout.add('compacted', { message, replacement_history: [...kept, userMessage(message, 'compaction.summary')] });
  rollout.countTokens(kit.compact().after);
  rollout.completed({ type: 'ContextCompaction', id: kit.uuid() });
}

/** `run` writes what comes between a call and its output, and gives the output. */
function writeCall(
  rollout: SampleRollout,
  type: string,
  call: object,
  run: (id: string, milliseconds: number) => string,
): void {
  const { kit } = rollout;
  const id = `call_${kit.hex(24)}`;
  const startedAt = kit.tick();
  rollout.add('response_item', { type, ...call, call_id: id });
  rollout.recordRequest();
  const output = run(id, kit.tick(2000) - startedAt);
  rollout.add('response_item', { type: `${type}_output`, call_id: id, output });
  rollout.countTokens();
}

function userMessage(
  text: string,
  kind: string,
): { readonly content: readonly object[]; readonly [field: string]: unknown } {
  return {
    type: 'message',
    role: 'user',
    content: [{ type: 'input_text', text }],
    internal_chat_message_metadata_passthrough: { content_item_kinds: [kind] },
  };
}
