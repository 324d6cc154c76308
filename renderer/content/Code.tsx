import { type ReactNode, useMemo } from 'react';
import { plainText } from '../../shared/text.ts';
import type { Language } from './grammars.ts';
import { coloured, useHighlight } from './highlight.ts';
import { TextBox } from './TextBox.tsx';

interface Props {
  readonly code: string;
  readonly language?: Language;
}

export function Code({ code, language }: Props): ReactNode {
  const text = useMemo(() => plainText(code).trimEnd(), [code]);
  const lines = useHighlight(text, language);
  const content = useMemo(
    () => (lines ? coloured(lines.flatMap((line, at) => (at === 0 ? line : [{ text: '\n' }, ...line]))) : text),
    [lines, text],
  );
  return <TextBox copyText={code}>{content}</TextBox>;
}
