import type { MenuItemConstructorOptions as Item } from 'electron';
import { type CommandId, commandEntry } from '../../shared/commands.ts';

const SEPARATOR: Item = { type: 'separator' };

export function menuTemplate(platform: NodeJS.Platform, run: (id: CommandId) => void): Item[] {
  const isMac = platform === 'darwin';
  const item = (id: CommandId): Item => {
    const { title, keys } = commandEntry(id);
    // The page handles the keys, so the menu only shows them. A bare letter here would be taken from text fields.
    const accelerator = keys?.startsWith('Mod+') ? keys.replace('Mod', 'CmdOrCtrl') : undefined;
    return { label: title, accelerator, registerAccelerator: false, click: () => run(id) };
  };
  const items = (...ids: CommandId[]): Item[] => ids.map(item);
  const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));
  const settings = { ...item('settings'), label: 'Settings…' };
  const appMenu: Item = {
    role: 'appMenu',
    submenu: [
      ...roles('about'),
      SEPARATOR,
      settings,
      SEPARATOR,
      ...roles('services', 'hide', 'hideOthers', 'unhide'),
      SEPARATOR,
      ...roles('quit'),
    ],
  };
  return [
    ...(isMac ? [appMenu] : []),
    {
      label: '&File',
      submenu: [
        ...items('openFile', 'addFolder', 'refresh', 'export'),
        SEPARATOR,
        ...(isMac ? roles('close') : [settings, ...roles('quit')]),
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        ...items('palette', 'search', 'find', 'toggleTheme', 'toggleMasking'),
        SEPARATOR,
        ...roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
      ],
    },
    {
      label: '&Session',
      submenu: items('copyBaton', 'saveBaton', 'resume', 'star', 'rename', 'copyResume', 'copyId', 'reveal'),
    },
    {
      label: '&Go',
      submenu: [...items('back', 'forward'), SEPARATOR, ...items('allSessions', 'starredSessions', 'sources')],
    },
    { role: 'windowMenu' },
    { role: 'help', submenu: [...items('shortcuts', 'toggleDemo'), ...(isMac ? [] : roles('about'))] },
  ];
}
