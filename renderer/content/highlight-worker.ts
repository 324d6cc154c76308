import { createHighlighterCore } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import { GRAMMARS, type Language } from './grammars.ts';
import { readable } from './readable.ts';

export interface Token {
  readonly text: string;
  /** A CSS colour that holds both themes. */
  readonly color?: string;
}

export interface HighlightRequest {
  readonly id: number;
  readonly code: string;
  readonly language: Language;
}

export interface HighlightReply {
  readonly id: number;
  /** Null when the grammar failed: the code then stays plain. */
  readonly lines: Token[][] | null;
}

/** Minified code takes a grammar seconds, and nobody reads its colours. */
const MAX_LINE_CHARACTERS = 1000;

const THEMES = { light: 'github-light-default', dark: 'github-dark-default' };

const highlighter = createHighlighterCore({
  themes: [import('shiki/themes/github-light-default.mjs'), import('shiki/themes/github-dark-default.mjs')],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

async function tokenise({ code, language }: HighlightRequest): Promise<Token[][]> {
  const shiki = await highlighter;
  if (!shiki.getLoadedLanguages().includes(language)) await shiki.loadLanguage(GRAMMARS[language]);
  // A time limit would also count the compiling of a grammar's patterns, and leave its first line half coloured.
  const limits = { tokenizeMaxLineLength: MAX_LINE_CHARACTERS, tokenizeTimeLimit: 0 };
  return shiki.codeToTokensWithThemes(code, { lang: language, themes: THEMES, ...limits }).map((line) =>
    line.map(({ content, variants: { light, dark } }) => ({
      text: content,
      color: light?.color && dark?.color && readable(light.color, dark.color),
    })),
  );
}

addEventListener('message', async ({ data }: MessageEvent<HighlightRequest>) => {
  postMessage({ id: data.id, lines: await tokenise(data).catch(() => null) } satisfies HighlightReply);
});
