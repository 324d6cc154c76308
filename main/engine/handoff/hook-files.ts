import { isDeepStrictEqual } from 'node:util';
import type { JSONPath } from 'jsonc-parser';
import { messageOf, UserError } from '../../../shared/errors.ts';
import { asArray, asObject, asString, isObject, type JsonObject } from '../../../shared/json.ts';
import { type CommandFor, type HookSetup, type HookTexts, OUR_COMMAND } from '../../harnesses/hooks.ts';
import { parseForeignJson } from '../../user/foreign-json.ts';
import { holdsComment, withAdded, without } from '../../user/json-edits.ts';

/** Empty text stands for no file. */
export async function hookTexts(
  setup: HookSetup,
  path: string,
  text: string,
  commandFor: CommandFor,
): Promise<HookTexts> {
  if (setup.kind === 'text') {
    return setup.edit(text, commandFor).catch((error: unknown) => {
      // A parser goes on to quote the line, which can hold a key.
      throw new UserError(`${path} cannot take hooks (${messageOf(error).split('\n')[0]}), so it is left as it is.`);
    });
  }
  if (setup.kind === 'file') {
    if (text === '' || OUR_COMMAND.test(text)) return { install: setup.content(commandFor), uninstall: '' };
    throw new UserError(`${path} was not written by Carryover, so it is left as it is.`);
  }
  const wanted = setup.entries(commandFor);
  const { value } = parseForeignJson(path, text);
  checkShape(path, value, Object.keys(wanted));
  const uninstall = withoutOurs(path, text);
  const isCurrent =
    placesOfOurs(value).length === Object.keys(wanted).length &&
    Object.entries(wanted).every(([event, entry]) =>
      asArray(asObject(value.hooks)[event]).some((other) => isDeepStrictEqual(other, entry)),
    );
  return { install: isCurrent ? text : withOurs(path, uninstall, wanted, setup.required ?? {}), uninstall };
}

function checkShape(path: string, { hooks }: JsonObject, events: readonly string[]): void {
  const wrong = events.find((event) => asObject(hooks)[event] !== undefined && !Array.isArray(asObject(hooks)[event]));
  const fault =
    hooks !== undefined && !isObject(hooks) ? '"hooks" is not an object' : wrong && `"${wrong}" is not a list`;
  if (fault) throw new UserError(`${path} cannot take hooks (${fault}), so it is left as it is.`);
}

/** An entry is a hook, or a group of hooks in which the user can have put their own beside ours. */
function placesOfOurs(value: JsonObject): JSONPath[] {
  const isOurs = (hook: unknown): boolean => OUR_COMMAND.test(asString(asObject(hook).command) ?? '');
  return Object.entries(asObject(value.hooks)).flatMap(([event, entries]) =>
    asArray(entries).flatMap((entry, at): JSONPath[] => {
      const group = asArray(asObject(entry).hooks);
      if (isOurs(entry) || (group.length > 0 && group.every(isOurs))) return [['hooks', event, at]];
      return group.flatMap((hook, inner) => (isOurs(hook) ? [['hooks', event, at, 'hooks', inner]] : []));
    }),
  );
}

function withoutOurs(path: string, original: string): string {
  const hooksIn = (text: string): JsonObject => asObject(parseForeignJson(path, text).value.hooks);
  const places = placesOfOurs(parseForeignJson(path, original).value);
  if (places.length === 0) return original;
  // From the end, so that the places still to go keep their numbers.
  let text = places.reduceRight(without, original);
  for (const event of new Set(places.map(([, name]) => String(name)))) {
    const isEmpty = asArray(hooksIn(text)[event]).length === 0 && !holdsComment(text, ['hooks', event]);
    if (isEmpty) text = without(text, ['hooks', event]);
  }
  return Object.keys(hooksIn(text)).length === 0 && !holdsComment(text, ['hooks']) ? without(text, ['hooks']) : text;
}

function withOurs(
  path: string,
  bare: string,
  wanted: Readonly<Record<string, JsonObject>>,
  required: JsonObject,
): string {
  const { value } = parseForeignJson(path, bare);
  const hasObject = /^\s*\{/.test(bare.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ''));
  let text = hasObject ? bare : `${bare}${bare && '\n'}{}\n`;
  for (const [key, initial] of Object.entries({ ...required, hooks: {} })) {
    if (!(key in value)) text = withAdded(text, [], initial, key);
  }
  for (const [event, entry] of Object.entries(wanted)) {
    const hasList = event in asObject(value.hooks);
    text = hasList ? withAdded(text, ['hooks', event], entry) : withAdded(text, ['hooks'], [entry], event);
  }
  // A file that its harness could not read is worse than no hooks.
  return parseForeignJson(path, text).text;
}
