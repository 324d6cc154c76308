/** A child session, as its own header describes it. Before format 4 the parent's log does not name it. */
export interface Child {
  readonly id: string;
  readonly createdAt: number;
  readonly label?: string;
}

/** Relative to the root. */
export function attachmentName(hash: string): string {
  return `attachments/v1/objects/${hash.slice(0, 2)}/${hash}`;
}
