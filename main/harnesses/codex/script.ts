/** Finds the tool calls in a code-mode script. The script is parsed, never run. */
import { type AnyNode, parse } from 'acorn';

export interface CallSite {
  readonly name: string;
  /** The first argument, without the parts that are only known when the script runs. */
  readonly args: unknown;
  /** False in a branch, a loop or a function, where the text cannot tell how often it ran. */
  readonly runsOnce: boolean;
}

const UNCERTAIN =
  /^(If|Switch|For|ForIn|ForOf|While|DoWhile)Statement$|^(Conditional|Logical)Expression$|Function|^CatchClause$/;

/** In the order in which they run. None for a script that does not parse. */
export function callSites(script: string): CallSite[] {
  const sites: CallSite[] = [];
  const constants = new Map<string, unknown>();
  const visit = (node: AnyNode, runsOnce: boolean): void => {
    for (const child of childrenOf(node)) visit(child, runsOnce && !UNCERTAIN.test(node.type));
    if (node.type === 'VariableDeclaration' && node.kind === 'const') {
      for (const { id, init } of node.declarations)
        if (id.type === 'Identifier') constants.set(id.name, literalOf(init, constants));
    }
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return;
    const { object, property, computed } = node.callee;
    if (object.type !== 'Identifier' || object.name !== 'tools') return;
    const name = nameOf(property, computed);
    if (name) sites.push({ name, args: literalOf(node.arguments[0], constants), runsOnce });
  };
  try {
    visit(
      parse(script, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true }),
      true,
    );
  } catch {
    return [];
  }
  return sites;
}

function childrenOf(node: AnyNode): AnyNode[] {
  const children: AnyNode[] = [];
  for (const value of Object.values(node)) {
    if (Array.isArray(value)) children.push(...value.filter(Boolean));
    else if (typeof value?.type === 'string') children.push(value);
  }
  return children;
}

function nameOf(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !computed ? key.name : undefined;
}

function literalOf(node: AnyNode | null | undefined, constants: ReadonlyMap<string, unknown>): unknown {
  switch (node?.type) {
    case 'Literal':
      return node.bigint ?? node.value;
    case 'Identifier':
      return constants.get(node.name);
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
    case 'ArrayExpression':
      return node.elements.map((element) => literalOf(element, constants));
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties.flatMap((property) => {
          if (property.type !== 'Property') return [];
          const name = nameOf(property.key, property.computed);
          return name === undefined ? [] : [[name, literalOf(property.value, constants)]];
        }),
      );
    default:
      return undefined;
  }
}
