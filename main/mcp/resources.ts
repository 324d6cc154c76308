import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { messageOf } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { cleanLine, outgoing } from './answer.ts';
import { currentBaton } from './batons.ts';
import type { Connection } from './connection.ts';
import type { CheckedLedger, CheckedSymbol } from './saved-ledger.ts';
import { staysInside } from './unfold.ts';

interface Resource {
  readonly uri: string;
  readonly name: string;
  readonly description: string;
  text(baton: { markdown: string; ledger: CheckedLedger }): string;
}

const RESOURCES: readonly Resource[] = [
  {
    uri: 'carryover://baton/current',
    name: 'baton',
    description: "The baton that was last served or saved in this project, or else its newest session's.",
    text: ({ markdown }) => markdown,
  },
  {
    uri: 'carryover://ledger/index',
    name: 'ledger',
    description: "The current baton's files and symbols, with lines, calls and callers: what rehydrate can give.",
    text: ({ ledger }) => ledgerIndex(ledger),
  },
  {
    uri: 'carryover://salience/report',
    name: 'salience',
    description: 'How each candidate for the current baton was ranked, and which were left out.',
    text: ({ ledger }) => salienceReport(ledger),
  },
];

export function addResources(server: McpServer, connection: Connection): void {
  const mimeType = 'text/markdown';
  for (const { uri, name, description, text } of RESOURCES) {
    server.registerResource(name, uri, { description, mimeType }, async () => {
      try {
        const baton = await connection.inTurn(() => currentBaton(connection));
        return { contents: [{ uri, mimeType, text: outgoing(text(baton)) }] };
      } catch (error) {
        throw new Error(outgoing(messageOf(error)), { cause: error });
      }
    });
  }
}

function symbolLine({ name, startLine, endLine, folded, calls, calledBy }: CheckedSymbol): string {
  const links = Object.entries({ calls, 'called-by': calledBy }).flatMap(([title, linked]) =>
    linked.length > 0 ? `${title}: ${linked.map((one) => one.name).join(', ')}` : [],
  );
  return `- ${cleanLine([`${name} ${startLine}-${endLine}${folded ? ', folded' : ''}`, ...links].join('; '), 400)}`;
}

function ledgerIndex({ sessionId, files }: CheckedLedger): string {
  const sections = files
    .filter(({ path }) => staysInside(path))
    .map(({ path, symbols }) => [`## ${cleanLine(path, 300)}`, ...symbols.map(symbolLine)].join('\n'));
  return [`# Ledger of session ${sessionId}`, sections.join('\n\n') || 'The baton has no code.'].join('\n\n');
}

function salienceReport({ sessionId, receipt, items }: CheckedLedger): string {
  const lines = items
    .toSorted((one, other) => other.salience - one.salience)
    .map(({ salience, category, state, tokens, label }) =>
      cleanLine(`- ${Math.round(salience)}% ${category}, ${state}, ${tokens} tokens${label && `: ${label}`}`, 240),
    );
  const size = `The baton has ${formatCount(receipt.tokens)} tokens, of a budget of ${formatCount(receipt.budget)}.`;
  return [`# Salience in session ${sessionId}`, size, lines.join('\n')].join('\n\n');
}
