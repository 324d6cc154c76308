import { warnOfMask } from './toast.tsx';

/** The browser, or the desktop's save dialog, picks the place and asks before it overwrites. */
export function saveBlob(blob: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** For text that the window put together from what it shows. */
export function saveText(text: string, name: string): void {
  saveBlob(new Blob([text], { type: 'application/octet-stream' }), name);
  warnOfMask(text, `${name} was saved`);
}
