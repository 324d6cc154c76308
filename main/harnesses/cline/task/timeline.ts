/** Writes a task's merged items as events, and settles its compactions. */
import type { KeptContext } from '../../../../shared/events.ts';
import { asArray, asCount, asNumber, asStrings } from '../../../../shared/json.ts';
import type { RecordRef } from '../../../../shared/records.ts';
import type { EventDraft, Output, SessionOutput } from '../../decoder.ts';
import { type Item, summaryEvent } from './item.ts';
import type { Merged } from './merge.ts';

/** An override is saved about when the range that it belongs to first shows in the panel. */
const OVERRIDE_LAG_MS = 5000;

export interface Files {
  readonly hasPanel: boolean;
  readonly hasApi: boolean;
  /** `context_history.json`. */
  readonly overrides: unknown;
}

export class Timeline {
  private readonly session: SessionOutput;
  private readonly out: Output;
  private readonly files: Files;
  private readonly inHistory: { readonly key: string; readonly position: number }[] = [];
  private count = 0;
  /** The latest summary, while no hidden range has shown that it was accepted. */
  private offered: string | undefined;

  constructor(session: SessionOutput, out: Output, files: Files) {
    this.session = session;
    this.out = out;
    this.files = files;
  }

  write(merged: readonly Merged[]): void {
    for (const { panel, api } of merged) {
      if (panel?.request) this.session.request(`${panel.at}${panel.ref.pointer}`, panel.request, panel.ref);
      else if (panel?.hiddenUpTo !== undefined) this.hide(panel.hiddenUpTo, panel.at, panel.ref);
      else this.writeEvents(panel, api);
    }
    this.withdrawOffer();
  }

  private writeEvents(panel: Item | undefined, api: Item | undefined): void {
    const first = (panel ?? api)?.events[0];
    const [main, copy] = panel && (!api || first?.kind === 'prompt') ? [panel, api] : [api, panel];
    if (!main) return;
    if (!copy && this.isTakenFromTheOtherFile(main, main === panel)) {
      this.out.repetition(main.ref);
      return;
    }
    for (const event of main.events) {
      // Typing anything is how a person declines a summary.
      if (event.kind === 'compaction' || event.kind === 'prompt') this.withdrawOffer();
      const key = this.add({ ...event, ...modelIn(event, panel), at: panel?.at ?? event.at }, main.ref);
      const result = main.result ?? copy?.result;
      if (copy) this.session.copy(key, copy.ref);
      if (result) this.session.result(key, result.value, result.ref);
      if (api?.position !== undefined) this.inHistory.push({ key, position: api.position });
      if (event.kind === 'compaction' && this.files.hasPanel) this.offered = key;
    }
  }

  /** The panel has every prompt. It also shows a patch once per file, so only a command of its own adds a call. */
  private isTakenFromTheOtherFile({ events: [event], likeness }: Item, inPanel: boolean): boolean {
    if (!inPanel) return this.files.hasPanel && event?.kind === 'prompt';
    return this.files.hasApi && likeness !== undefined && event?.kind === 'tool' && event.tool.action !== 'shell';
  }

  private add(event: EventDraft, ref: RecordRef): string {
    const key = String(this.count++);
    this.session.add(key, event, ref);
    return key;
  }

  private hide(upTo: number, at: number | null, ref: RecordRef): void {
    const key = this.offered ?? this.add(summaryEvent('', at, 'auto'), ref);
    const event = this.session.get(key);
    this.offered = undefined;
    if (event?.kind !== 'compaction') return;
    this.session.revise(key, { ...event, compaction: { ...event.compaction, kept: this.keptAfter(upTo, at, key) } });
  }

  /** Messages 0 and 1 are always sent, but their first text can be replaced. */
  private keptAfter(upTo: number, at: number | null, own: string): KeptContext {
    const replaced = [0, 1].map((position) => overrideOf(this.files.overrides, position, at));
    const isSent = (position: number): boolean => position > upTo || (position < 2 && !replaced[position]);
    const eventKeys = this.inHistory.flatMap(({ key, position }) => (key !== own && isSent(position) ? key : []));
    return { eventKeys, texts: asStrings(replaced) };
  }

  private withdrawOffer(): void {
    const event = this.offered === undefined ? undefined : this.session.get(this.offered);
    if (this.offered === undefined || !event) return;
    this.session.revise(this.offered, { kind: 'notice', label: 'Summary not applied', text: event.text, at: event.at });
    this.offered = undefined;
  }
}

/** The model's own history seldom names it. */
function modelIn(event: EventDraft, panel: Item | undefined): { model?: string } {
  const shown = panel?.events[0];
  return 'model' in event && shown && 'model' in shown ? { model: event.model ?? shown.model } : {};
}

/** The shape is `[[message, [editType, [[block, [[time, "text", [newText], []]]]]]]]`. */
function overrideOf(overrides: unknown, position: number, at: number | null): string | undefined {
  const entry = asArray(overrides)
    .map(asArray)
    .find(([message]) => asCount(message) === position);
  const blocks = asArray(asArray(entry?.[1])[1]).map(asArray);
  const updates = asArray(blocks.find(([block]) => block === 0)?.[1]).map(asArray);
  const update = updates.findLast(([time]) => at === null || (asNumber(time) ?? 0) <= at + OVERRIDE_LAG_MS);
  return asStrings(update?.[2])[0];
}
