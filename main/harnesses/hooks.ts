import type { Command } from '../../shared/harnesses.ts';
import { HOOK_EVENTS, type HookEvent } from '../../shared/hooks.ts';
import type { JsonObject } from '../../shared/json.ts';
import type { Place } from './harness.ts';

/** What a harness tells a hook, in our terms. */
export interface HookCall {
  /** As the decoder keys the session. */
  readonly sessionKey: string;
  readonly cwd: string;
  readonly transcript?: string;
  /**
   * For a session start.
   * - `unknown`: the hook cannot tell a new session from a resumed one.
   * - `prompt`: it runs at every prompt, and stands in for the hooks of a new session and of a compaction.
   * - `later-prompt`: the same, where a new session has a hook of its own.
   */
  readonly start?: 'fresh' | 'compacted' | 'resumed' | 'unknown' | 'prompt' | 'later-prompt';
  /** For a compaction: the harness began it, not the user. */
  readonly isAutomatic?: boolean;
  /** For a stop: the turn was itself caused by a stop hook. */
  readonly isForced?: boolean;
  readonly contextWindow?: number;
}

/** Our command for one event, in the forms that settings take. */
export interface HookCommand {
  readonly command: Command;
  readonly env: Readonly<Record<string, string>>;
  readonly posix: string;
  readonly powershell: string;
  /** For this system's usual shell. */
  readonly line: string;
}

export type CommandFor = (event: HookEvent) => HookCommand;

/** A file's text with our hooks and without them. */
export interface HookTexts {
  readonly install: string;
  readonly uninstall: string;
}

/** Any release's command, from wherever it was installed, as a line of shell or a list of words. */
export const OUR_COMMAND = new RegExp(`carryover.*\\bhook\\W+[\\w-]+\\W+(?:${HOOK_EVENTS.join('|')})(?![\\w-])`, 'i');

/** A string is printed as it is. */
export type HookReply = JsonObject | string;

export type HookSetup = {
  path(place: Place): string;
  /** What the user must do after an install. */
  readonly note?: string;
} & (
  | {
      /** The user's JSON file, whose `hooks` object has a list for each of the harness's events. */
      readonly kind: 'entries';
      entries(commandFor: CommandFor): Readonly<Record<string, JsonObject>>;
      /** Keys that the file must have. */
      readonly required?: JsonObject;
    }
  | {
      /** A file that is ours alone. */
      readonly kind: 'file';
      content(commandFor: CommandFor): string;
    }
  | {
      /** The user's file in a format of the harness's choosing. */
      readonly kind: 'text';
      /** Empty text stands for no file. Rejects, with the cause, a text that it cannot change safely. */
      edit(text: string, commandFor: CommandFor): Promise<HookTexts>;
    }
);

/** A harness's hook protocol. A reply that it cannot take is left out. */
export interface HookDialect {
  /** What the hooks do for this harness, in a sentence. */
  readonly abilities: string;
  readonly setup: HookSetup;
  /** Undefined for a call that is to be ignored. Throws on input that lacks what it needs. */
  read(event: HookEvent, input: JsonObject, place: Place): HookCall | undefined;
  /** The least window that a model can have with this much in it, where neither input nor transcript says. */
  leastWindow?(model: string, tokens: number): number | undefined;

  /** In characters. */
  readonly briefLimit: number;
  brief(text: string, call: HookCall): HookReply;
  /** What the user types to start afresh. */
  readonly freshStart: string;
  /** Passes on whichever of the two texts the protocol has a way for. */
  handOff?(texts: { readonly toModel: string; readonly toUser: string }): JsonObject;
  skipCompaction?(reason: string): JsonObject;
}
