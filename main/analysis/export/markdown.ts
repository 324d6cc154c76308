import MarkdownIt from 'markdown-it';
import { diffLines } from '../../../shared/diff-lines.ts';
import type { FileEdit, ToolCall } from '../../../shared/events.ts';
import { code, fenced, literal } from '../../../shared/markdown.ts';
import type { Session } from '../../../shared/sessions.ts';
import { plainText } from '../../../shared/text.ts';
import {
  callSubject,
  type ExportedEvent,
  type ExportHead,
  type ExportWriter,
  editCaption,
  eventFacts,
  eventFailure,
  eventTitle,
  exportNote,
  sessionFacts,
  todoLines,
} from './document.ts';

const SIGNS = { added: '+', removed: '-', same: ' ', gap: '@@' };

/** Reads as the most trusting viewer would. */
const viewer = new MarkdownIt({ html: true });
viewer.validateLink = (): boolean => true;

/** Whether a viewer would run, load or hide anything of it, or let it define a link for another message. */
function isActive(markdown: string): boolean {
  const found: { references?: Record<string, never> } = {};
  const tokens = viewer.parse(markdown, found).flatMap((token) => [token, ...(token.children ?? [])]);
  return (
    found.references !== undefined ||
    tokens.some(
      (token) => /^(?:html_|image)/.test(token.type) || /^(?!https?:)[a-z][\w+.-]*:/i.test(`${token.attrGet('href')}`),
    )
  );
}

function block(text: string | undefined, language = 'text'): string {
  const plain = plainText(text ?? '');
  return plain.trim() === '' ? '' : fenced(plain, language);
}

/** Quoted, so that its headings and open fences end with it. */
function prose(text: string): string {
  const plain = plainText(text).trimEnd();
  const quote = plain && `> ${plain.replaceAll('\n', '\n> ')}`;
  return isActive(quote) ? block(text) : quote;
}

function editBlocks(edit: FileEdit, cwd: string | null): string[] {
  const lines = diffLines(edit).map(({ kind, text }) => SIGNS[kind] + text);
  return [code(plainText(editCaption(edit, cwd))), block(lines.join('\n'), 'diff')];
}

function callBlocks(tool: ToolCall, cwd: string | null): string[] {
  const isNamedByEdits = tool.command === undefined && tool.edits?.length;
  return [
    isNamedByEdits ? '' : block(callSubject(tool, cwd), tool.command ? 'sh' : 'text'),
    tool.input === callSubject(tool, cwd) ? '' : block(tool.input),
    ...(tool.edits ?? []).flatMap((edit) => editBlocks(edit, cwd)),
    block(todoLines(tool)),
  ];
}

function event(event: ExportedEvent, session: Session): string {
  const isSaid = event.kind === 'prompt' || event.kind === 'reply' || event.kind === 'compaction';
  const title = [eventTitle(event, session), eventFailure(event) ?? [], eventFacts(event)].flat().join(' · ');
  const blocks = [
    `${isSaid ? '##' : '###'} ${literal(title)}`,
    ...(event.kind === 'tool' ? callBlocks(event.tool, session.cwd) : []),
    isSaid || event.kind === 'reasoning' ? prose(event.text) : block(event.text),
    ...(event.images ?? []).map(({ mediaType }) => `*An image (${literal(mediaType)}) is left out.*`),
  ];
  return `\n${blocks.filter(Boolean).join('\n\n')}\n`;
}

function head(head: ExportHead): string {
  return `# ${literal(head.session.title)}\n\n${literal(sessionFacts(head).join(' · '))}\n\n${exportNote(head)}\n`;
}

export const markdownWriter: ExportWriter = { holdsImages: false, head, event, end: '' };
