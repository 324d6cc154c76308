import { createRequire } from 'node:module';
import type { Node, Parser } from 'web-tree-sitter';
import type { TextRange } from '../../../shared/audit.ts';
import { oneLine } from '../../../shared/text.ts';
import type { SourceLanguage } from './languages.ts';

/** A function or method that lies in no other. */
export interface CodeSymbol {
  readonly name: string;
  /** The class or other type that holds it. */
  readonly owner: string | null;
  /** From 1, both included. */
  readonly startLine: number;
  readonly endLine: number;
  readonly body: TextRange;
  /** The last name of each thing that it calls. */
  readonly calledNames: readonly string[];
}

export interface Outline {
  readonly symbols: readonly CodeSymbol[];
  /** Those outside every symbol. */
  readonly comments: readonly TextRange[];
}

const COMMENTS = ['comment', 'line_comment', 'block_comment'];
const OWNER =
  /^(?:(?:abstract_)?class|struct|impl|trait|interface|enum|record|module)(?:_declaration|_definition|_specifier|_item)?$/;

const OUTLINES_KEPT = 12;
let recent: { readonly content: string; readonly language: SourceLanguage; readonly outline: Outline }[] = [];

const parsers = new Map<string, Promise<Parser>>();
let runtime: Promise<typeof import('web-tree-sitter')> | undefined;

async function loadParser(grammar: string): Promise<Parser> {
  runtime ??= import('web-tree-sitter').then((loaded) => loaded.Parser.init().then(() => loaded));
  const { Language, Parser: TreeSitter } = await runtime;
  const path = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  return new TreeSitter().setLanguage(await Language.load(path));
}

/** A baton is made again at every move of its slider, from files that seldom change in between. */
export async function outlineOf(content: string, language: SourceLanguage): Promise<Outline> {
  const known = recent.find((one) => one.language === language && one.content === content);
  const outline = known?.outline ?? (await parse(content, language));
  if (!known) recent = [{ content, language, outline }, ...recent].slice(0, OUTLINES_KEPT);
  // Symbols are told apart by identity, and two files can be alike.
  return { ...outline, symbols: outline.symbols.map((symbol) => ({ ...symbol })) };
}

async function parse(content: string, language: SourceLanguage): Promise<Outline> {
  const parser = parsers.get(language.grammar) ?? loadParser(language.grammar);
  parsers.set(language.grammar, parser);
  const tree = (await parser).parse(content);
  if (!tree) return { symbols: [], comments: [] };
  try {
    const [symbols, comments]: [CodeSymbol[], TextRange[]] = [[], []];
    let covered = 0;
    for (const node of tree.rootNode.descendantsOfType([...language.functions.split(' '), ...COMMENTS])) {
      if (node.startIndex < covered) continue;
      const body = node.childForFieldName('body');
      if (body) symbols.push(symbolOf(node, body, language));
      else if (COMMENTS.includes(node.type)) comments.push({ start: node.startIndex, end: node.endIndex });
      covered = node.endIndex;
    }
    return { symbols, comments };
  } finally {
    // A tree lives in WebAssembly's memory, which nothing collects.
    tree.delete();
  }
}

function symbolOf(node: Node, body: Node, language: SourceLanguage): CodeSymbol {
  const called = body.descendantsOfType(language.calls.split(' ')).flatMap((call) => calledName(call) ?? []);
  return {
    name: nameOf(node),
    owner: ownerOf(node),
    startLine: (node.parent?.type === 'decorated_definition' ? node.parent : node).startPosition.row + 1,
    endLine: node.endPosition.row + 1,
    body: { start: body.startIndex, end: body.endIndex },
    calledNames: [...new Set(called)],
  };
}

function firstField(node: Node | null, fields: readonly string[]): Node | undefined {
  for (const field of fields) {
    const child = node?.childForFieldName(field);
    if (child) return child;
  }
  return undefined;
}

function lastName(text: string | undefined): string | undefined {
  return /[~#]?[\p{L}_$][\p{L}\p{N}_$]*[?!]?$/u.exec(text?.slice(-200).replace(/(?:::)?<.*>$/s, '') ?? '')?.[0];
}

function calledName(call: Node): string | undefined {
  return lastName(firstField(call, ['function', 'method', 'name', 'constructor', 'type'])?.text);
}

function nameOf(node: Node): string {
  const own = firstField(node, ['name']) ?? firstField(node.parent, ['name', 'key', 'property', 'left']);
  if (own) return oneLine(own.text, 80);
  // C puts the name inside the declarator, after any stars and before the parameters.
  const declared = node.childForFieldName('declarator')?.text.split('(')[0]?.trim();
  if (declared) return lastName(declared) ?? oneLine(declared, 80);
  // A callback goes by the call that it is passed to, as `test('adds tax')`.
  const call = node.parent?.type === 'arguments' ? node.parent.parent : null;
  const first = node.parent?.firstNamedChild;
  const title = first?.type === 'string' ? oneLine(first.text, 60) : '';
  return call ? `${calledName(call) ?? 'callback'}(${title})` : 'anonymous';
}

function ownerOf(node: Node): string | null {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (OWNER.test(outer.type) && outer.parent) return lastName(firstField(outer, ['name', 'type'])?.text) ?? null;
  }
  const receiver = node.childForFieldName('receiver')?.text.replace(/(?:\[.*\])?\)$/, '');
  const scope = /(\w+)::~?\w+\s*$/.exec(node.childForFieldName('declarator')?.text.split('(')[0] ?? '')?.[1];
  return lastName(receiver) ?? scope ?? null;
}
