import MarkdownIt from 'markdown-it';
import { diffLines } from '../../../shared/diff-lines.ts';
import type { FileEdit, ToolCall } from '../../../shared/events.ts';
import type { Session } from '../../../shared/sessions.ts';
import { oneLine, plainText } from '../../../shared/text.ts';
import { isRasterImage } from '../../../shared/timeline.ts';
import {
  callSubject,
  type ExportedEvent,
  type ExportedImage,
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
import { PAGE_STYLE } from './page-style.ts';

/** A second guard: nothing in the page could load or run even if it got past the escaping. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const SIGNS = { added: '+', removed: '−', same: ' ', gap: '⋯' };
const SUBJECT_CHARACTERS = 160;

/** Links and images stay the text that they were written as. */
const markdown = new MarkdownIt({ html: false }).disable(['link', 'image', 'autolink', 'reference']);

function escaped(text: string): string {
  return markdown.utils.escapeHtml(plainText(text));
}

function element(tag: string, className: string, text: string | undefined): string {
  return text?.trim() ? `<${tag} class="${className}">${escaped(text.trimEnd())}</${tag}>` : '';
}

function imageOf({ mediaType, data, missing }: ExportedImage): string {
  if (data && isRasterImage(mediaType)) return `<img alt="From the session" src="data:${mediaType};base64,${data}">`;
  return element('p', 'muted', `An image (${mediaType}) is left out. ${missing ?? 'Its type can hold scripts.'}`);
}

function diffOf(edit: FileEdit, cwd: string | null, subject: string): string {
  const lines = diffLines(edit).map(
    ({ kind, text }) => `<span class="${kind}">${SIGNS[kind]} ${escaped(text)}\n</span>`,
  );
  const diff = lines.length > 0 ? `<pre class="diff">${lines.join('')}</pre>` : '';
  const caption = editCaption(edit, cwd);
  return (caption === subject ? '' : element('p', 'muted', caption)) + diff;
}

function callOf(tool: ToolCall, cwd: string | null): string {
  const subject = callSubject(tool, cwd);
  return [
    subject === oneLine(subject, SUBJECT_CHARACTERS) ? '' : element('pre', 'box', subject),
    tool.input === subject ? '' : element('pre', 'box', tool.input),
    ...(tool.edits ?? []).map((edit) => diffOf(edit, cwd, subject)),
    element('pre', 'box', todoLines(tool)),
  ].join('');
}

function bodyOf(event: ExportedEvent, cwd: string | null): string {
  if (event.kind === 'prompt') return element('div', 'typed', event.text);
  if (event.kind === 'tool') return callOf(event.tool, cwd) + element('pre', 'box', event.text);
  if (event.kind === 'context' || event.kind === 'notice') return element('pre', 'box', event.text);
  return `<div class="prose">${markdown.render(plainText(event.text))}</div>`;
}

function event(event: ExportedEvent, session: Session): string {
  const call = event.kind === 'tool' ? event.tool : undefined;
  const label = [
    element('span', 'name', eventTitle(event, session)),
    call ? element('code', 'subject', oneLine(callSubject(call, session.cwd), SUBJECT_CHARACTERS)) : '',
    element('span', 'muted', eventFacts(event).join(' · ')),
    element('span', 'failure', eventFailure(event)),
  ].join(' ');
  const body = bodyOf(event, session.cwd) + (event.images ?? []).map(imageOf).join('');
  const attributes = `id="event-${event.seq}" class="${event.kind}${event.abandoned ? ' abandoned' : ''}"`;
  if (event.kind === 'prompt' || event.kind === 'reply') {
    return `<article ${attributes}><p class="label">${label}</p>${body}</article>\n`;
  }
  const open = call?.edits?.length && call.outcome !== 'failed' ? ' open' : '';
  return `<details ${attributes}${open}><summary class="label">${label}</summary>${body}</details>\n`;
}

function head(head: ExportHead): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(head.session.title)}</title>
<style>${PAGE_STYLE}</style>
</head>
<body>
<header>
${element('h1', 'title', head.session.title)}
${element('p', 'muted', sessionFacts(head).join(' · '))}
${element('p', 'muted', exportNote(head))}
</header>
<main>
`;
}

export const htmlWriter: ExportWriter = { holdsImages: true, head, event, end: '</main>\n</body>\n</html>\n' };
