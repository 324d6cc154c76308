import { useEffect, useRef } from 'react';
import { COMMAND_EVENT, COMMANDS, type CommandId, commandEntry } from '../../shared/commands.ts';

const IS_MAC = navigator.userAgent.includes('Mac');
const handlers = new Map<string, () => void>();

export const COMMAND_IDS = Object.keys(COMMANDS) as CommandId[];

/** Makes a command available for as long as the component is mounted and `handler` is given. */
export function useCommand(id: CommandId, handler: (() => unknown) | undefined): void {
  const latest = useRef(handler);
  useEffect(() => {
    latest.current = handler;
  });
  const enabled = handler !== undefined;
  useEffect(() => {
    if (!enabled) return undefined;
    const run = (): void => void latest.current?.();
    handlers.set(id, run);
    return () => void (handlers.get(id) === run && handlers.delete(id));
  }, [id, enabled]);
}

export function isAvailable(id: CommandId): boolean {
  return handlers.has(id);
}

export function runCommand(id: CommandId): void {
  handlers.get(id)?.();
}

export function keysLabel(id: CommandId): string | undefined {
  const { keys } = commandEntry(id);
  return keys?.replace('Mod+', IS_MAC ? '⌘' : 'Ctrl ').replace(/\b[a-z]$/, (letter) => letter.toUpperCase());
}

function onKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing) return;
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl+Alt, or with Option.
  const isComposed = event.getModifierState('AltGraph') || (IS_MAC && event.altKey);
  const withMod = !isComposed && (IS_MAC ? event.metaKey : event.ctrlKey);
  if (!isComposed && (event.altKey || (!withMod && (event.metaKey || event.ctrlKey)))) return;
  const busy = 'input:not([type=checkbox], [type=range]), textarea, select, [role=dialog], [role=menu]';
  if (!withMod && event.target instanceof Element && event.target.closest(busy)) return;
  const pressed = withMod ? `Mod+${event.key}` : event.key;
  const id = COMMAND_IDS.find((candidate) => commandEntry(candidate).keys === pressed && handlers.has(candidate));
  if (!id) return;
  event.preventDefault();
  runCommand(id);
}

addEventListener('keydown', onKey);
addEventListener(COMMAND_EVENT, (event) => event instanceof CustomEvent && handlers.get(event.detail)?.());
