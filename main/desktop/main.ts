import { join } from 'node:path';
import { app, BrowserWindow, dialog, Menu, protocol, session, shell } from 'electron';
import { COMMAND_EVENT, type CommandId } from '../../shared/commands.ts';
import { messageOf } from '../../shared/errors.ts';
import { createApp } from '../api/app.ts';
import type { NativeActs } from '../api/environment.ts';
import type { Locations } from '../engine/context.ts';
import { resolveLocations } from '../engine/locations.ts';
import { Workspace } from '../engine/workspace.ts';
import { ensurePrivateFolder } from '../user/data-folder.ts';
import { menuTemplate } from './menu.ts';
import { isOwnRequest, SCHEME } from './policy.ts';
import { openWindow } from './window.ts';

const native: NativeActs = {
  async pickPath(kind) {
    const properties = [kind === 'folder' ? 'openDirectory' : 'openFile', 'showHiddenFiles'] as const;
    return (await dialog.showOpenDialog({ properties: [...properties] })).filePaths[0] ?? null;
  },
  revealPath: (path) => shell.showItemInFolder(path),
};

function runInWindow(id: CommandId): void {
  const script = `dispatchEvent(new CustomEvent('${COMMAND_EVENT}', { detail: '${id}' }))`;
  void BrowserWindow.getAllWindows()[0]?.webContents.executeJavaScript(script, true);
}

function lockDown(): void {
  const { defaultSession } = session;
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionRequestHandler((_page, permission, answer) => answer(isAllowed(permission)));
  defaultSession.setPermissionCheckHandler((_page, permission) => isAllowed(permission));
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'];
  defaultSession.webRequest.onBeforeRequest({ urls }, (_request, answer) => answer({ cancel: true }));
}

async function run(locations: Locations): Promise<void> {
  const [workspace] = await Promise.all([
    Workspace.open(locations, app.commandLine.hasSwitch('demo')),
    app.whenReady(),
  ]);
  const api = createApp(workspace, native);
  protocol.handle(SCHEME, (request) =>
    isOwnRequest(request) ? api.fetch(request) : new Response(null, { status: 403 }),
  );
  lockDown();
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(process.platform, runInWindow)));

  const show = (): void => {
    const window = BrowserWindow.getAllWindows()[0] ?? openWindow(locations.dataDir);
    if (window.isMinimized()) window.restore();
    window.focus();
  };
  app.on('activate', show);
  app.on('second-instance', async (_event, argv) => {
    show();
    if (!argv.includes('--demo') || workspace.current.isDemo) return;
    await workspace.showDemo(true);
    BrowserWindow.getAllWindows()[0]?.reload();
  });
  app.on('window-all-closed', () => process.platform === 'darwin' || app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workspace.close().finally(() => app.exit());
  });
  show();
}

function fail(error: unknown): void {
  dialog.showErrorBox('Carryover cannot start', messageOf(error));
  app.exit(1);
}

// No top-level await: Electron becomes ready only after this module has finished loading.
try {
  const flag = (name: string): string | undefined => app.commandLine.getSwitchValue(name) || undefined;
  const locations = resolveLocations({ home: flag('home'), dataDir: flag('data-dir') }, process.env);
  // The single-instance lock lives in this folder, so there is one instance for each data folder.
  const shellFolder = join(locations.dataDir, 'electron');
  ensurePrivateFolder(shellFolder);
  app.setPath('userData', shellFolder);
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
  if (app.requestSingleInstanceLock()) run(locations).catch(fail);
  else app.quit();
} catch (error) {
  fail(error);
}
