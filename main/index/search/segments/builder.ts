import { BLOCK_EVENTS, blockOf } from '../../blocks.ts';
import type { Columns } from '../event-texts.ts';
import { LAYOUT_HEAD, ownerOf, packLayout } from './layout.ts';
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
  readonly characters: number;
  readonly texts: number;
  readonly positions: number;
  readonly leaves: readonly Leaf[];
}

/** Does all the slow work of making events searchable. It needs no lock. */
export class SegmentBuilder {
  private characters = 0;
  private readonly slots: NewSlot[] = [];
  private readonly stream = new WordStream();
  private readonly owners: number[] = [];
  private readonly ends: number[] = [];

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
      this.characters += text.length;
      this.stream.add(text);
      this.owners.push(ownerOf(row, column));
      this.ends.push(this.stream.length);
    });
  }

  finish(): NewSegment {
    const { slots, characters, stream } = this;
    const layout = { owners: Int32Array.from(this.owners), ends: Int32Array.from(this.ends) };
    const leaves: Leaf[] = [[LAYOUT_HEAD, packLayout(layout)], ...leavesOf(stream, layout.ends)];
    return { slots, characters, texts: layout.ends.length, positions: stream.length, leaves };
  }
}
