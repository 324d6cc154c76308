import type { RecordRef } from '../../../shared/records.ts';
import { tagText } from '../common/tags.ts';
import type { EventDraft, Output, SessionOutput } from '../decoder.ts';
import type { Generation } from './generations.ts';
import type { Call, Result, Step, StepBody } from './step.ts';
import { actionShownBy, describeCall, readResult } from './tools.ts';

/** A bare command, or `/compact` with its focus. Other text after a slash is as likely a path or a workflow's task. */
const SLASH_COMMAND = /^\/(?:[a-z][\w-]*\s*$|compact\s)/;
const MODEL_CHOICE = /`Model Selection` from .+? to (.+?)\.(?:\s|$)/;

type BodyOf<Kind extends StepBody['kind']> = StepBody & { readonly kind: Kind };

/** Writes the events of steps that are given in order. */
export class Conversation {
  private readonly session: SessionOutput;
  private readonly out: Output;
  private readonly generations: ReadonlyMap<number, Generation>;
  private readonly eventsByStep = new Map<number, string[]>();
  private readonly callsById = new Map<string, string>();
  /** The latest response's calls that have no result yet. */
  private unanswered: string[] = [];
  /** Where the database names no model, the mirror's note of the person's choice does. */
  private chosenModel: string | undefined;
  private lastPrompt = '';

  constructor(session: SessionOutput, generations: ReadonlyMap<number, Generation>, out: Output) {
    this.session = session;
    this.generations = generations;
    this.out = out;
  }

  take(step: Step): void {
    const { body, at, ref, usage } = step;
    if (body.kind === 'prompt') this.prompt(step, body);
    else if (body.kind === 'response') this.response(step, body);
    else if (body.kind === 'result') this.result(step, body);
    else if (body.kind === 'compaction') this.compaction(step, body);
    else if (body.kind === 'title') this.session.describe({ title: body.text || undefined });
    else if (body.kind === 'unknown') this.out.unknown(body.type, ref);
    else if (body.text.trim() === '') this.out.repetition(ref);
    else if (body.kind === 'error')
      this.add(step, { kind: 'notice', label: 'Error', isError: true, text: body.text, at });
    else this.add(step, { kind: 'context', label: body.label, text: unwrapped(body.text), at });
    if (!usage) return;
    // Nothing says which model a checkpoint or a tool called.
    const purpose =
      body.kind === 'response' ? { model: this.modelOf(step) ?? null } : ({ model: null, scope: 'side' } as const);
    this.session.request(keyOf(step), { ...usage, at, ...purpose }, ref);
  }

  /** Another record that states a step again. */
  copy(index: number, ref: RecordRef): void {
    const keys = this.eventsByStep.get(index) ?? [];
    if (keys.length === 0) this.out.repetition(ref);
    for (const key of keys) this.session.copy(key, ref);
  }

  private add(step: Step, draft: EventDraft, name: string = draft.kind): string {
    const key = `${keyOf(step)} ${name}`;
    this.session.add(key, { ...draft, abandoned: step.abandoned }, step.ref);
    if (!step.abandoned) this.eventsByStep.set(step.index, [...(this.eventsByStep.get(step.index) ?? []), key]);
    if (draft.kind === 'prompt' || draft.kind === 'reply')
      for (const ref of step.repeats ?? []) this.session.copy(key, ref);
    return key;
  }

  private modelOf(step: Step): string | undefined {
    return this.generations.get(step.index)?.model ?? this.chosenModel;
  }

  private prompt(step: Step, { text, images, injected }: BodyOf<'prompt'>): void {
    const { at } = step;
    this.lastPrompt = text;
    this.chosenModel =
      MODEL_CHOICE.exec(tagText(injected ?? '', 'USER_SETTINGS_CHANGE') ?? '')?.[1] ?? this.chosenModel;
    if (SLASH_COMMAND.test(text)) this.add(step, { kind: 'notice', label: 'Command', text, at });
    else if (text.trim() !== '' || images?.length) this.add(step, { kind: 'prompt', text, at, images });
    if (injected) this.add(step, { kind: 'context', label: 'Added to the prompt', text: injected, at });
  }

  private response(step: Step, { text, reasoning, calls }: BodyOf<'response'>): void {
    const said = { at: step.at, model: this.modelOf(step) };
    if (reasoning.trim() !== '') this.add(step, { kind: 'reasoning', text: reasoning, ...said });
    if (text.trim() !== '') this.add(step, { kind: 'reply', text, ...said });
    this.unanswered = calls.map((call, position) => this.call(step, call, `call ${position}`));
  }

  private call(step: Step, call: Call, name: string): string {
    const key = this.add(step, { kind: 'tool', text: '', at: step.at, tool: describeCall(call) }, name);
    if (call.id) this.callsById.set(call.id, key);
    return key;
  }

  /** The database joins by id. The mirror has no ids: its results follow their calls in order. */
  private result(step: Step, result: Result): void {
    const waiting = result.call?.id ? this.callsById.get(result.call.id) : this.takeUnanswered(result);
    const key = waiting ?? (result.call && this.call(step, result.call, 'call'));
    const event = key === undefined ? undefined : this.session.get(key);
    if (key !== undefined && event?.kind === 'tool') this.session.result(key, readResult(event.tool, result), step.ref);
    else if (result.text.trim() !== '')
      this.add(step, { kind: 'context', label: 'Tool result', text: result.text, at: step.at });
  }

  /** A result that shows its kind passes over calls of another, whose own lines may be lost. */
  private takeUnanswered(result: Result): string | undefined {
    const action = actionShownBy(result.text);
    const position = this.unanswered.findIndex((key) => {
      const event = this.session.get(key);
      return event?.kind === 'tool' && [action ?? event.tool.action, 'other'].includes(event.tool.action);
    });
    return position < 0 ? undefined : this.unanswered.splice(0, position + 1).at(-1);
  }

  private compaction(step: Step, { text, prompts }: BodyOf<'compaction'>): void {
    const sizes = [...this.generations].sort(([a], [b]) => a - b);
    const compaction = {
      trigger: this.lastPrompt.startsWith('/compact') ? 'manual' : 'auto',
      tokensBefore: sizes.findLast(([index]) => index < step.index)?.[1].contextTokens ?? null,
      tokensAfter: sizes.find(([index]) => index > step.index)?.[1].contextTokens ?? null,
      summary: 'readable',
      kept: { texts: prompts },
    } as const;
    this.lastPrompt = '';
    this.add(step, { kind: 'compaction', text, at: step.at, compaction });
  }
}

/** An undone step shares its index with the one that took its place. */
function keyOf({ index, abandoned, ref }: Step): string {
  return abandoned ? `${index} line ${ref.line}` : `${index}`;
}

function unwrapped(text: string): string {
  return /^<(EPHEMERAL_MESSAGE|SYSTEM_MESSAGE)>\n([\s\S]*)<\/\1>\s*$/m.exec(text)?.[2]?.trim() ?? text;
}
