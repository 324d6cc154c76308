import { BLOCK_EVENTS, blockOf } from '../../blocks.ts';
import type { Columns } from '../event-texts.ts';
import { LAYOUT_HEAD, LayoutWriter } from './layout.ts';
import { type Leaf, leavesOf } from './leaves.ts';
import { WordStream } from './word-stream.ts';

export interface NewSlot {
  readonly session: number;
  readonly block: number;
  /** By an event's place in the block. One without a class is left as the index has it. */
  readonly classes: (string | undefined)[];
}

export interface NewSegment {
  readonly slots: readonly NewSlot[];
  readonly words: number;
  readonly positions: number;
  readonly leaves: readonly Leaf[];
}

/** Does all the slow work of making events searchable. It needs no lock. */
export class SegmentBuilder {
  private readonly slots: NewSlot[] = [];
  private readonly stream = new WordStream();
  private readonly layout = new LayoutWriter();

  /** A session's events must come together and in order. */
  add(session: number, seq: number, eventClass: string, columns?: Columns): void {
    const block = blockOf(seq);
    let slot = this.slots.at(-1);
    if (slot?.session !== session || slot.block !== block) {
      slot = { session, block, classes: Array(BLOCK_EVENTS).fill(undefined) };
      this.slots.push(slot);
    }
    slot.classes[seq % BLOCK_EVENTS] = eventClass;
    const row = (this.slots.length - 1) * BLOCK_EVENTS + (seq % BLOCK_EVENTS);
    columns?.forEach((text, column) => {
      if (text === '') return;
      this.stream.add(text);
      this.layout.add(row, column, this.stream.length);
    });
  }

  finish(): NewSegment {
    const { slots, stream, layout } = this;
    const leaves: Leaf[] = [[LAYOUT_HEAD, layout.pack()], ...leavesOf(stream)];
    return { slots, words: stream.length - layout.texts, positions: stream.length, leaves };
  }
}
