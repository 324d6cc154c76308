export interface SourceLanguage {
  /** As a Markdown fence names it. */
  readonly name: string;
  /** The grammar's file is `tree-sitter-<grammar>.wasm`. */
  readonly grammar: string;
  readonly extensions: string;
  /** The types of node that have a `body` to fold. */
  readonly functions: string;
  readonly calls: string;
}

const ECMASCRIPT = {
  functions:
    'function_declaration generator_function_declaration function_expression generator_function arrow_function method_definition',
  calls: 'call_expression new_expression jsx_opening_element jsx_self_closing_element',
};
const C_FAMILY = { grammar: 'cpp', functions: 'function_definition', calls: 'call_expression' };

const LANGUAGES: readonly SourceLanguage[] = [
  { name: 'typescript', grammar: 'typescript', extensions: 'ts mts cts', ...ECMASCRIPT },
  { name: 'tsx', grammar: 'tsx', extensions: 'tsx', ...ECMASCRIPT },
  { name: 'javascript', grammar: 'javascript', extensions: 'js mjs cjs jsx', ...ECMASCRIPT },
  { name: 'python', grammar: 'python', extensions: 'py pyi', functions: 'function_definition', calls: 'call' },
  {
    name: 'go',
    grammar: 'go',
    extensions: 'go',
    functions: 'function_declaration method_declaration',
    calls: 'call_expression',
  },
  { name: 'rust', grammar: 'rust', extensions: 'rs', functions: 'function_item', calls: 'call_expression' },
  {
    name: 'java',
    grammar: 'java',
    extensions: 'java',
    functions: 'method_declaration constructor_declaration',
    calls: 'method_invocation object_creation_expression',
  },
  // The package has no grammar for C. That of C++ reads its functions.
  { name: 'c', extensions: 'c h', ...C_FAMILY },
  { name: 'cpp', extensions: 'cc cpp cxx hh hpp hxx', ...C_FAMILY },
  {
    name: 'csharp',
    grammar: 'c-sharp',
    extensions: 'cs',
    functions: 'method_declaration constructor_declaration local_function_statement',
    calls: 'invocation_expression object_creation_expression',
  },
  { name: 'ruby', grammar: 'ruby', extensions: 'rb rake', functions: 'method singleton_method', calls: 'call' },
  {
    name: 'php',
    grammar: 'php',
    extensions: 'php',
    functions: 'function_definition method_declaration',
    calls: 'function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression',
  },
];

export function languageOf(path: string): SourceLanguage | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
  return LANGUAGES.find(({ extensions }) => extensions.split(' ').includes(extension));
}
