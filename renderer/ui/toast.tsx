import type { ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { holdsMask } from '../../shared/redaction.ts';
import { createStore } from './store.ts';

const SHOWN_MS = { news: 3000, failure: 9000 };
const current = createStore<{ readonly text: string; readonly failed: boolean } | undefined>(undefined);

function show(text: string, failed: boolean): void {
  const shown = { text, failed };
  current.set(shown);
  setTimeout(() => current.get() === shown && current.set(undefined), failed ? SHOWN_MS.failure : SHOWN_MS.news);
}

export function toast(text: string): void {
  show(text, false);
}

export function toastFailure(error: unknown): void {
  show(messageOf(error), true);
}

/** Says so where what leaves the window holds a masked secret, and returns whether it does. */
export function warnOfMask(text: string, news: string): boolean {
  if (holdsMask(text)) toastFailure(`${news} with secrets masked. Switch masking off to get the real text.`);
  return holdsMask(text);
}

/** Copies, and says so: `what` is a noun, such as "Baton". */
export async function copyText(text: string | Promise<string>, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(await text);
    if (!warnOfMask(await text, `${what} copied`)) toast(`${what} copied`);
  } catch (error) {
    toastFailure(error);
  }
}

export function Toasts(): ReactNode {
  const shown = current.use();
  return (
    // An open dialog hides the page from screen readers, but for what has `aria-live`.
    <div className="toasts" role="status" aria-live="polite">
      {shown && (
        <div className="toast" data-tone={shown.failed ? 'red' : undefined}>
          {shown.text}
        </div>
      )}
    </div>
  );
}
