import { createElement, type ReactNode, useMemo } from 'react';
import { plainText } from '../../shared/text.ts';
import { inOrder } from '../ui/in-order.ts';
import { styledPieces } from './ansi.ts';
import { TextBox } from './TextBox.tsx';

/** What a terminal would have shown of this output. */
export function AnsiText({ text }: { readonly text: string }): ReactNode {
  const content = useMemo(
    () => inOrder(styledPieces(text).map(({ text, style }) => (style ? createElement('span', { style }, text) : text))),
    [text],
  );
  return <TextBox copyText={plainText(text)}>{content}</TextBox>;
}
