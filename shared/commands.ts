export interface CommandEntry {
  readonly title: string;
  /** `Mod` is Cmd on macOS and Ctrl elsewhere. A key without it does nothing while the user types. */
  readonly keys?: string;
}

/** Every command of the window. The palette, the shortcuts, their help and the desktop menus all read this table. */
export const COMMANDS = {
  palette: { title: 'Command palette', keys: 'Mod+k' },
  search: { title: 'Search', keys: '/' },
  find: { title: 'Find in the session', keys: 'Mod+f' },
  nextSession: { title: 'Next session', keys: 'j' },
  previousSession: { title: 'Previous session', keys: 'k' },
  toggleChildren: { title: 'Show or hide subagents and forks', keys: 'o' },
  pickSession: { title: 'Select the session, to total several', keys: 'x' },
  nextTab: { title: 'Next tab', keys: ']' },
  previousTab: { title: 'Previous tab', keys: '[' },
  nextEvent: { title: 'Next prompt, or next match of the filter', keys: 'n' },
  previousEvent: { title: 'Previous prompt, or previous match of the filter', keys: 'p' },
  firstEvent: { title: 'First event', keys: 'Home' },
  lastEvent: { title: 'Last event', keys: 'End' },
  star: { title: 'Star or unstar the session', keys: 's' },
  rename: { title: 'Rename the session', keys: 'F2' },
  copyBaton: { title: 'Copy the baton', keys: 'b' },
  saveBaton: { title: 'Save the baton in the project' },
  resume: { title: 'Resume the session in a terminal' },
  copyResume: { title: 'Copy the resume command', keys: 'r' },
  restore: { title: 'Restore the session to its harness' },
  forget: { title: 'Forget the session…' },
  export: { title: 'Export the session…' },
  copyId: { title: 'Copy the session id' },
  splitRequest: { title: 'Split the request into tasks' },
  reveal: { title: "Show the session's file in its folder" },
  allSessions: { title: 'Go to all sessions' },
  starredSessions: { title: 'Go to starred sessions' },
  usage: { title: 'Go to Usage' },
  sources: { title: 'Go to Sources' },
  settings: { title: 'Go to Settings', keys: 'Mod+,' },
  back: { title: 'Back', keys: 'Mod+[' },
  forward: { title: 'Forward', keys: 'Mod+]' },
  addFolder: { title: 'Add a folder of sessions…' },
  openFile: { title: 'Open a session file…', keys: 'Mod+o' },
  refresh: { title: 'Look for new sessions' },
  toggleDemo: { title: 'Open or leave the demo' },
  toggleTheme: { title: 'Switch between light and dark' },
  toggleMasking: { title: 'Mask or show secrets, for screen sharing' },
  shortcuts: { title: 'Keyboard shortcuts', keys: '?' },
} as const satisfies Record<string, CommandEntry>;

export type CommandId = keyof typeof COMMANDS;

/** The DOM event by which a desktop menu runs a command; its `detail` is the command's id. */
export const COMMAND_EVENT = 'carryover-command';

export function commandEntry(id: CommandId): CommandEntry {
  return COMMANDS[id];
}
