import type { ReactNode } from 'react';
import { plainText } from '../../shared/text.ts';
import { inOrder } from '../ui/in-order.ts';

/** A sentence from a session, as text. Only its code spans are set apart. */
export function Said({ text }: { readonly text: string }): ReactNode {
  const pieces = plainText(text).split(/`([^`]+)`/);
  // biome-ignore lint/correctness/useJsxKeyInIterable: `inOrder` needs no keys
  return inOrder(pieces.map((piece, at) => (at % 2 === 1 ? <code>{piece}</code> : piece)));
}
