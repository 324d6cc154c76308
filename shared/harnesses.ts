/** A program with its arguments. It is never joined into a shell line without quoting. */
export type Command = readonly [program: string, ...args: string[]];

export interface Claim {
  readonly text: string;
  /** `observed` in a real store, `documented` in the maker's code or docs, or only `reported` by others. */
  readonly basis: 'observed' | 'documented' | 'reported';
}

export interface CompactionFacts {
  readonly trigger: readonly Claim[];
  readonly mechanism: readonly Claim[];
  readonly survives: readonly Claim[];
  readonly dropped: readonly Claim[];
  readonly anchor: readonly Claim[];
  /** Where claims are another harness's: whose, and why they are taken to hold here. */
  readonly borrowed?: string;
}

/** What the window needs to name a harness. */
export interface HarnessLabel {
  readonly id: string;
  readonly name: string;
  /** A CSS colour that reads on both themes. */
  readonly colour: string;
}

/** How to register Carryover's MCP server with one harness. */
export interface McpSetup {
  readonly harness: string;
  readonly name: string;
  /** The settings file that `text` goes into. */
  readonly where: string;
  readonly text: string;
}
