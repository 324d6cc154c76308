import type { Command, Option } from 'commander';
import { TARGETS } from '../../baton/targets.ts';
import { HARNESSES } from '../../harnesses/registry.ts';

/** What can stand in a place: one of some words, a path, or anything. */
export type Values = readonly string[] | 'folder' | 'path';

export interface FlagOutline {
  /** Without its dashes. */
  readonly name: string;
  readonly description: string;
  /** Undefined for a switch. */
  readonly values: Values | undefined;
}

export interface CommandOutline {
  readonly name: string;
  readonly description: string;
  /** With the global ones. */
  readonly flags: readonly FlagOutline[];
  readonly positions: readonly Values[];
}

const HARNESS_IDS = HARNESSES.map(({ id }) => id);

/** For what Commander has no list of choices for, by the name of the option or of its placeholder. */
const VALUES_BY_NAME: Readonly<Record<string, Values>> = {
  dir: 'folder',
  folder: 'folder',
  file: 'path',
  path: 'path',
  what: 'path',
  session: ['last'],
  sessions: ['last'],
  harness: HARNESS_IDS,
  harnesses: HARNESS_IDS,
  target: TARGETS.map(({ id }) => id),
};

function flagOf(option: Option): FlagOutline {
  const placeholder = /[<[](\w+)/.exec(option.flags)?.[1];
  const values =
    placeholder && (option.argChoices ?? VALUES_BY_NAME[option.name()] ?? VALUES_BY_NAME[placeholder] ?? []);
  return { name: option.name(), description: option.description, values: values || undefined };
}

function outlineOf(command: Command): CommandOutline {
  const help = command.createHelp();
  const inner = command.parent ? innerCommands(command) : [];
  const options = [command, ...inner].flatMap((one) => help.visibleOptions(one)).concat(command.parent?.options ?? []);
  const flags = new Map(options.filter(({ long }) => long).map((option) => [option.name(), flagOf(option)]));
  const positions = command.registeredArguments.map((one) => one.argChoices ?? VALUES_BY_NAME[one.name()] ?? []);
  return {
    name: command.name(),
    description: command.description(),
    flags: [...flags.values()],
    positions: inner.length > 0 ? [inner.map((one) => one.name())] : positions,
  };
}

function innerCommands(command: Command): Command[] {
  return command
    .createHelp()
    .visibleCommands(command)
    .filter((one) => command.commands.includes(one));
}

export interface ProgramOutline extends CommandOutline {
  readonly commands: readonly CommandOutline[];
}

/** Read from the program itself, so that no command or flag can be missing. */
export function programOutline(program: Command): ProgramOutline {
  return { ...outlineOf(program), commands: innerCommands(program).map(outlineOf) };
}

/** Those of the flags that take a value, with their dashes. */
export function valueFlags({ flags }: CommandOutline): string[] {
  return flags.flatMap(({ name, values }) => (values ? `--${name}` : []));
}
