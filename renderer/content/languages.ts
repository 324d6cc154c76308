import { baseName } from '../../shared/text.ts';
import type { Language } from './grammars.ts';

/** File endings and fence names besides the language's own. */
const OTHER_NAMES: Record<Language, readonly string[]> = {
  astro: [],
  c: ['h'],
  clojure: ['clj', 'cljs'],
  cpp: ['cc', 'cxx', 'hpp', 'c++'],
  csharp: ['cs', 'c#'],
  css: [],
  dart: [],
  diff: ['patch'],
  docker: ['dockerfile'],
  elixir: ['ex', 'exs'],
  go: ['golang'],
  graphql: ['gql'],
  haskell: ['hs'],
  hcl: ['tf', 'tfvars', 'terraform'],
  html: ['htm'],
  ini: ['cfg', 'env', 'properties'],
  java: [],
  javascript: ['js', 'mjs', 'cjs'],
  json: ['jsonl'],
  jsonc: ['json5'],
  julia: ['jl'],
  kotlin: ['kt', 'kts'],
  lua: [],
  make: ['makefile', 'mk'],
  markdown: ['md', 'mdx'],
  nix: [],
  'objective-c': ['objc'],
  perl: ['pl'],
  php: [],
  powershell: ['ps1', 'pwsh'],
  prisma: [],
  proto: ['protobuf'],
  python: ['py', 'pyi'],
  r: [],
  ruby: ['rb', 'gemfile', 'rakefile'],
  rust: ['rs'],
  scala: [],
  scss: [],
  shellscript: ['sh', 'bash', 'zsh', 'shell', 'console'],
  sql: [],
  svelte: [],
  swift: [],
  toml: [],
  tsx: ['jsx'],
  typescript: ['ts', 'mts', 'cts'],
  vue: [],
  xml: ['svg', 'plist', 'csproj'],
  yaml: ['yml'],
  zig: [],
};

const BY_NAME = new Map(
  (Object.keys(OTHER_NAMES) as Language[]).flatMap((language) =>
    [language, ...OTHER_NAMES[language]].map((name) => [name, language] as const),
  ),
);

export function languageNamed(name: string): Language | undefined {
  return BY_NAME.get(name.toLowerCase());
}

export function languageOfPath(path: string): Language | undefined {
  return languageNamed(baseName(path).split('.').at(-1) ?? '');
}
