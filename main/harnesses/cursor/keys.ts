import { asObject, asString } from '../../../shared/json.ts';
import { pathOfUri } from '../common/file-uri.ts';

export const DATABASE_FILE = 'state.vscdb';
export const BLOB_PREFIX = 'agentKv:blob:';
export const CONTENT_PREFIX = 'composer.content.';
export const CHAT_PREFIX = 'composerData:';
/** Our name for the decoded form of a chat's `conversationState`. */
export const STATE_ROW = 'conversationState';

/** The beginnings of one chat's keys. Bubble ids hold any character, so keys are built and never split. */
export function prefixesOf(chat: string): Readonly<Record<'pages' | 'bubbles' | 'contexts', string>> {
  return {
    pages: `composerConvHeaders:${chat}:`,
    bubbles: `bubbleId:${chat}:`,
    contexts: `messageRequestContext:${chat}:`,
  };
}

export function pageKey(chat: string, page: number): string {
  return prefixesOf(chat).pages + String(page).padStart(6, '0');
}

/** The bounds of the keys that begin with a prefix ending in a colon. A range uses the index, where LIKE does not. */
export function keyRange(prefix: string): [from: string, below: string] {
  return [prefix, `${prefix.slice(0, -1)};`];
}

/** The folder that a chat, or its entry in a list of chats, names. */
export function folderOf(chat: unknown): string | undefined {
  const uri = asObject(asObject(asObject(chat).workspaceIdentifier).uri);
  // For a remote folder, `fsPath` has the separators of the machine that shows the window.
  const path = uri.scheme === 'vscode-remote' ? uri.path : (uri.fsPath ?? uri.path);
  return asString(path) || pathOfUri(uri.external);
}
