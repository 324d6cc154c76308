import { fileURLToPath } from 'node:url';
import { BrowserWindow, Menu, nativeTheme, screen, shell } from 'electron';
import { restorePlacement, savePlacement } from './bounds.ts';
import { isOwnPage, isWebLink, ORIGIN } from './policy.ts';

export function openWindow(dataDir: string): BrowserWindow {
  const screens = screen.getAllDisplays().map(({ workArea }) => workArea);
  const { maximized, ...bounds } = restorePlacement(dataDir, screens);
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 1000,
    minHeight: 560,
    title: 'Carryover',
    icon: fileURLToPath(new URL('../../assets/icon.png', import.meta.url)),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#19191c' : '#ffffff',
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  });
  if (maximized) window.maximize();
  window.on('close', () => savePlacement(dataDir, { ...window.getNormalBounds(), maximized: window.isMaximized() }));

  const { webContents } = window;
  webContents.setWindowOpenHandler(({ url }) => {
    if (isWebLink(url)) void shell.openExternal(url);
    return { action: 'deny' };
  });
  webContents.on('will-navigate', (event) => {
    if (!isOwnPage(event.url)) event.preventDefault();
  });
  webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    if (isEditable || selectionText) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
  void window.loadURL(`${ORIGIN}/`);
  return window;
}
