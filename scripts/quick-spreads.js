import { parse } from 'acorn';

function* nodesOf(value) {
  const pending = [value];
  while (pending.length > 0) {
    const node = pending.pop();
    yield node;
    for (const child of Object.values(node)) if (typeof child === 'object' && child !== null) pending.push(child);
  }
}

/**
 * Node 20 makes `{ ...old, added }` by cloning `old`, and a clone that gains a field gets a hidden class of its own.
 * That takes ten times as long as filling an empty object, and slows all code that reads the result. A leading spread
 * of nothing has the same meaning and takes the quick way, so the build adds one and the source stays plain.
 */
export function withQuickSpreads(code) {
  const starts = [];
  for (const { type, properties } of nodesOf(parse(code, { ecmaVersion: 'latest', sourceType: 'module' }))) {
    if (type === 'ObjectExpression' && properties.length > 1 && properties[0].type === 'SpreadElement') {
      starts.push(properties[0].start);
    }
  }
  starts.sort((a, b) => a - b);
  return [0, ...starts].map((start, index) => code.slice(start, starts[index])).join('...null, ');
}
