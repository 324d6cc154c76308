import { createElement, Fragment, type ReactNode } from 'react';

/** Pieces that never change places and so need no keys. */
export function inOrder(pieces: readonly ReactNode[]): ReactNode {
  return createElement(Fragment, null, ...pieces);
}
