import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { UserError, unreachable } from '../../../shared/errors.ts';
import type { EventOf, SessionEvent } from '../../../shared/events.ts';
import { formatCount, plural } from '../../../shared/format.ts';
import type { Hider } from '../../analysis/redaction/known-secrets.ts';
import { hiderFor } from '../../engine/session-secrets.ts';
import { readEvents } from '../../index/query/events.ts';
import { clean, cleanLine, onePage, READ_ONLY } from '../answer.ts';
import type { Connection, History } from '../connection.ts';
import { addTool } from '../tool.ts';
import { sessionLine, sessionName } from '../wording.ts';

/** In characters. Indenting can double a text, and an event alone must still fit an answer. */
const SHARE = { alone: 15_000, conversation: 4000, other: 800 };

const input = z.object({
  session: sessionName.describe('An id, a unique start of one, or "last" for the newest.'),
  from: z.int().default(0).describe('The number of the first event, from 0. A negative one counts from the end.'),
  limit: z.int().min(1).max(200).default(40).describe('How many events. With 1, much more of it is given.'),
  offset: z.int().min(0).default(0).describe("How many characters of the first event's text to skip."),
});

export function addReadSession(server: McpServer, connection: Connection): void {
  const description =
    'Read a range of a past session: prompts, replies, and tool calls with their results. Long events are shortened, and the answer says how to read on.';
  const tool = { name: 'read_session', title: 'Read a session', description, input, annotations: READ_ONLY };
  addTool(server, connection, tool, async (request) => readRange(await connection.history(), request));
}

function readRange({ engine, scope }: History, request: z.infer<typeof input>): string {
  const session = scope.session(request.session);
  const from = request.from < 0 ? Math.max(0, session.events + request.from) : request.from;
  if (from >= session.events)
    throw new UserError(`This session has ${plural(session.events, 'event')}, numbered from 0.`);
  const hide = hiderFor(engine.context.index, session);
  function* sections(): Generator<string> {
    for (const event of readEvents(engine.context.index, session, { from, to: from + request.limit })) {
      const share = event.kind === 'prompt' || event.kind === 'reply' ? SHARE.conversation : SHARE.other;
      yield sectionOf(event, hide, event.seq === from ? request.offset : 0, request.limit === 1 ? SHARE.alone : share);
    }
  }
  const page = onePage(sections());
  const next = from + page.length;
  const closing = next < session.events ? `Go on with from=${next}.` : 'This is the end of the session.';
  return [hide(sessionLine(session)), ...page, closing].join('\n\n');
}

function sectionOf(event: SessionEvent, hide: Hider, offset: number, share: number): string {
  const text = hide(clean(event.kind === 'tool' ? callText(event) : event.text)).trim();
  const shown = text.slice(offset, offset + share).replace(/[\ud800-\udbff]$/, '');
  const end = offset + shown.length;
  const rest = `[${formatCount(text.length - end)} more characters: from=${event.seq}, limit=1, offset=${end}]`;
  const notes = [event.inherited && 'inherited', event.abandoned && 'abandoned by a rewind'];
  const heading = `[${event.seq}] ${[titleOf(event), ...notes].filter(Boolean).join(', ')}`;
  // Indented, so that no text in a session can pass for the heading of another event.
  return [heading, shown.replace(/^(?=.)/gm, '  '), end < text.length && rest].filter(Boolean).join('\n');
}

function titleOf(event: SessionEvent): string {
  switch (event.kind) {
    case 'prompt':
      return 'User';
    case 'reply':
      return 'Agent';
    case 'reasoning':
      return 'Reasoning';
    case 'compaction':
      return 'Compaction';
    case 'context':
    case 'notice':
      return `From the harness: ${cleanLine(event.label, 80)}`;
    case 'tool': {
      const { name, outcome, exitCode } = event.tool;
      const outcomes = {
        ok: '',
        none: ', no result',
        failed: exitCode === undefined ? ', failed' : `, exit ${exitCode}`,
      };
      return `Tool ${cleanLine(name, 80)}${outcomes[outcome]}`;
    }
    default:
      return unreachable(event);
  }
}

function callText({ tool, text }: EventOf<'tool'>): string {
  const edits = (tool.edits ?? []).flatMap(
    ({ patch, replacements, contentAfter }) =>
      patch ?? replacements?.map(({ before, after }) => `Replaced:\n${before}\nWith:\n${after}`) ?? contentAfter ?? [],
  );
  const subject = tool.command ? `$ ${tool.command}` : (tool.subject ?? tool.path ?? tool.input);
  return [subject, ...edits, text].filter(Boolean).join('\n');
}
