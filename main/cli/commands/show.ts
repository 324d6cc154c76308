import { continuedNote } from '../../../shared/audit-wording.ts';
import { unreachable } from '../../../shared/errors.ts';
import type { EventOf, SessionEvent } from '../../../shared/events.ts';
import { formatCompact, formatCost, localClock, localDay, plural } from '../../../shared/format.ts';
import type { Session } from '../../../shared/sessions.ts';
import { oneLine, relativeTo } from '../../../shared/text.ts';
import { totalTokens } from '../../../shared/usage.ts';
import { readEvents } from '../../index/query/events.ts';
import { sourceReport } from '../../index/query/problems.ts';
import { continuationsOf } from '../../index/query/session-tree.ts';
import { publicSession } from '../../index/query/sessions.ts';
import { subagentsOf } from '../../index/usage/subagents.ts';
import { resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { describeProblem, paint, print, toJson, warn, write } from '../output.ts';
import { recoveredMark, warnOfShortCopy } from '../short-copy-note.ts';
import { warnOfShrunkFiles } from '../shrunk-note.ts';

type Options = GlobalOptions & { readonly full?: boolean };

export function run(options: Options, name: string): Promise<void> {
  return withEngine(options, async (engine) => {
    warnOfShrunkFiles(engine.context);
    const session = resolveSession(engine, name);
    warnOfShortCopy(session);
    const events = readEvents(engine.context.index, session);
    for (const problem of sourceReport(engine.context.index, session.source)?.problems ?? [])
      warn(describeProblem(problem));
    if (options.json) return printAsJson(publicSession(session), events);
    await print(...heading(session, subagentsOf(engine.context.index, session.id).length > 0));
    for (const event of events) {
      const lines = describeEvent(event, session, options.full === true);
      if (lines.length > 0) await print(...lines);
    }
    for (const next of continuationsOf(engine.context.index, session.id))
      await print(`\n${paint(continuedNote(next), 'yellow')}`);
  });
}

/** Event by event, since a session can be larger than the largest string. */
async function printAsJson(session: Session, events: Iterable<SessionEvent>): Promise<void> {
  await write(`{"session":${toJson(session)},\n"usage":${toJson(session.usage)},\n"events":[`);
  let separator = '\n';
  for (const { key: _key, records: _records, images, at, ...event } of events) {
    const time = at === null ? null : new Date(at).toISOString();
    await write(separator + toJson({ ...event, at: time, images: images?.map(({ mediaType }) => ({ mediaType })) }));
    separator = ',\n';
  }
  await write('\n]}\n');
}

function heading(session: Session, hasSubagents: boolean): string[] {
  const started = session.startedAt && Date.parse(session.startedAt);
  const facts = [
    session.harness,
    started && `${localDay(started)} ${localClock(started)}`,
    session.cwd,
    session.branch,
    session.models.join(', '),
    session.usage ? `${formatCompact(totalTokens(session.usage))} tokens` : 'no tokens recorded',
    session.usage && (session.cost.usd === null ? 'unpriced' : `${formatCost(session.cost)} at API prices`),
    session.usage && hasSubagents && 'subagents not counted',
    session.sourceGone && recoveredMark(session),
  ];
  return [paint(session.title, 'bold'), paint(facts.filter(Boolean).join(' · '), 'dim')];
}

function indented(text: string, by: string): string[] {
  return text.trim() === '' ? [] : [paint(text.trimEnd()).replace(/^(?=.)/gm, by)];
}

function describeEvent(event: SessionEvent, session: Session, full: boolean): string[] {
  const notes = [
    event.at !== null && localClock(event.at),
    event.images && plural(event.images.length, 'image'),
    event.inherited && 'inherited',
    event.abandoned && 'abandoned by a rewind',
  ];
  const block = (title: string, style: Parameters<typeof paint>[1], text = event.text): string[] => [
    `\n${paint(title, style)} ${paint(notes.filter(Boolean).join(' · '), 'dim')}`,
    ...indented(text, '  '),
  ];
  switch (event.kind) {
    case 'prompt':
      return block(session.relation === 'subagent' ? 'Task' : 'You', ['bold', 'blue']);
    case 'reply':
      return block('Agent', 'bold');
    case 'reasoning':
      return full ? block('Reasoning', 'dim') : [];
    case 'context':
      return full ? block(`Context: ${event.label}`, 'dim') : [];
    case 'notice':
      return block(event.label, event.isError ? 'red' : 'dim', full ? event.text : oneLine(event.text, 200));
    case 'compaction':
      return block('Compacted', 'yellow', event.text || '(no readable summary)');
    case 'tool':
      return [describeCall(event, session), ...(full ? indented(event.text, '      ') : [])];
    default:
      return unreachable(event);
  }
}

function describeCall({ tool }: EventOf<'tool'>, session: Session): string {
  const subject = tool.command ?? tool.subject ?? relativeTo(session.cwd, tool.path ?? '');
  const outcomes = {
    ok: '',
    none: paint('no result', 'yellow'),
    failed: paint(tool.exitCode === undefined ? 'failed' : `exit ${tool.exitCode}`, 'red'),
  };
  return `    ${paint(oneLine(tool.name, 40), 'cyan')} ${oneLine(subject, 100)}  ${outcomes[tool.outcome]}`.trimEnd();
}
