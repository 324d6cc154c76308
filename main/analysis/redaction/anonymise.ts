import type { EventBody, ToolCall } from '../../../shared/events.ts';
import { stringsIn } from '../../../shared/json.ts';
import { baseName } from '../../../shared/text.ts';
import { simpleCommands } from '../attempts/commands.ts';
import { wordSet } from '../text/cues.ts';

/** Accounts that name nobody, and whose names are everyday words of code. */
const COMMON_ACCOUNTS = wordSet(
  'admin app dev developer home me node public root runner shared test ubuntu user vscode',
);
/** What can stand before `/home` or `/Users`: a drive as Windows, WSL or Git Bash names it, a WSL share, or `/var`. */
const MOUNT = String.raw`(?:(?:/mnt|/cygdrive)?/[a-z]|[A-Za-z]:|/var|\\\\wsl[.$][^\\]*\\[^\\]+)`;
const HOME_IN_PATH = new RegExp(
  String.raw`^(?:${MOUNT}?[\\/](?:home|Users)[\\/](?!(?:Shared|Public)(?:[\\/]|$))[^\\/]+|/root(?=/|$))`,
  'i',
);
/** Only at the start of a path, since `src/home/page/` and `example.com/home/news/` are no homes. */
const HOME_IN_TEXT = new RegExp(
  String.raw`(?<![\w.~)\]}-])(${MOUNT}?(?:/(?:home|Users)/|\\{1,8}Users\\+)[\p{L}\p{N}_][\p{L}\p{N}_.-]*)([\\/][^\s"'\x60:,;)]*)`,
  'gu',
);
/** A name can follow an escape such as `\n` in quoted JSON, or `%2F` in an address. */
const START = String.raw`(?:(?<![\p{L}\p{N}])|(?<=\\[nrt]|%[\da-f]{2}|\[[\d;]*m))`;
const END = String.raw`(?![\p{L}\p{N}])`;

export function escapeForPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

function anyOf(patterns: readonly string[]): string {
  return `(?:${patterns.toSorted((one, other) => other.length - one.length).join('|') || '(?!)'})`;
}

/** In prose or output, `/home/settings/profile` and `/Users/Details/5` can be the addresses of pages. */
function isOnDisk(home: string, rest: string): boolean {
  if (!/^\/(?:home|Users)\//.test(home) || /\.(?!html?\b|php\b|aspx?\b)[a-z]/i.test(rest)) return true;
  return home.startsWith('/Users/') && !/^\/Users\/(?:[^/]+\/)?\d+(?![\w-])/.test(home + rest);
}

function homesWithin(text: string, isSure: boolean): string[] {
  return [...text.matchAll(HOME_IN_TEXT)].flatMap(([, home = '', rest = '']) =>
    isSure || isOnDisk(home, rest) ? home : [],
  );
}

/** The paths that a call reads, changes or goes to. */
function pathsOf({ path, edits = [], command = '' }: ToolCall): string[] {
  const folders = simpleCommands(command).flatMap(([program, folder = '']) => (program === 'cd' ? folder : []));
  return [path ?? '', ...edits.map((edit) => edit.path), ...folders];
}

function homesIn(event: EventBody): string[] {
  const ofCall = event.kind === 'tool' ? pathsOf(event.tool).flatMap((path) => HOME_IN_PATH.exec(path)?.[0] ?? []) : [];
  return [...ofCall, ...stringsIn(event).flatMap((text) => homesWithin(text, event.kind === 'context'))]
    .map((home) => home.replace(/(?<=[^\\])\\+/g, '\\'))
    .filter((home) => !COMMON_ACCOUNTS.has(baseName(home).toLowerCase()));
}

/** The home in which a session ran: that of its folder, or else the person's that its events name most often. */
export function homeOfSession(cwd: string | null, events: Iterable<EventBody>): string | null {
  const stated = HOME_IN_PATH.exec(cwd ?? '')?.[0];
  if (stated) return stated;
  const counts = new Map<string, number>();
  for (const event of events) for (const home of homesIn(event)) counts.set(home, (counts.get(home) ?? 0) + 1);
  return [...counts].sort(([, one], [, other]) => other - one)[0]?.[0] ?? null;
}

/** Hides this machine's home, and the one in which the session ran, which can be another machine's. */
export function createAnonymiser(ownHome: string, sessionHome: string | null): (text: string) => string {
  const homes = [ownHome, sessionHome ?? ''].filter((home) => /[^\\/]/.test(home));
  const spellings = homes.map((home) =>
    home
      .replace(/[\\/]+$/, '')
      .split(/[\\/]/)
      .map(escapeForPattern)
      .join(String.raw`(?:\\{1,4}|\/)`),
  );
  const names = homes.map(baseName).filter((name) => !COMMON_ACCOUNTS.has(name.toLowerCase()));
  const home = new RegExp(`${START}${anyOf(spellings)}(?![\\p{L}\\p{N}_-])`, 'giu');
  const forms = names.flatMap((name) => [name, encodeURIComponent(name), name.replace(/[^a-z\d]/gi, '-')]);
  const name = new RegExp(START + anyOf(forms.filter((form) => /[^-]/.test(form)).map(escapeForPattern)) + END, 'giu');
  return (text) => text.replace(home, '~').replace(name, 'user');
}
