import { describeContext, HANDOFF_STATES, NO_HOOKS } from '../../../shared/checkpoint-wording.ts';
import { STATUS_LABELS, type Work, type WorkStatus } from '../../../shared/checkpoints.ts';
import type { Context } from '../../engine/context.ts';
import { resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson, warn } from '../output.ts';
import { warnOfShortCopy } from '../short-copy-note.ts';

interface Options extends GlobalOptions {
  readonly status?: WorkStatus;
  readonly handOff?: boolean;
  readonly note?: string;
}

export function run(options: Options, name: string): Promise<void> {
  return withEngine(options, async (engine) => {
    const session = resolveSession(engine, name);
    warnOfShortCopy(session);
    const { id } = session;
    const { status, handOff, note } = options;
    if (status) await engine.run('setWorkStatus', { id, status });
    if (handOff) {
      await engine.run('handOff', { id, cause: 'user', note });
      await warnWithoutHooks(engine.context);
    }
    const work = await engine.run('workOf', id);
    return options.json ? printJson(work) : print(...linesOf(work));
  });
}

async function warnWithoutHooks(context: Context): Promise<void> {
  const { hookStatuses } = await import('../../engine/handoff/install.ts');
  if ((await hookStatuses(context)).some(({ state }) => state === 'installed')) return;
  warn(`${NO_HOOKS} \`carryover hooks install\` sets them up.`);
}

function linesOf({ session, status, checkpoint, context, handoff }: Work): string[] {
  const section = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? ['', paint(title, 'bold'), ...items.map((item) => paint(`  ${item}`))] : [];
  const facts = [
    STATUS_LABELS[status],
    context && describeContext(context),
    handoff && HANDOFF_STATES[handoff.state].label,
  ];
  return [
    paint(`${session.id}  ${session.title}`, 'bold'),
    facts.filter(Boolean).join(' · '),
    ...section('Goal', checkpoint.goal ? [checkpoint.goal] : []),
    ...section('Next step', checkpoint.nextSteps),
    ...section('Note', handoff?.note?.split('\n') ?? []),
    ...section('Todos', checkpoint.todos),
    ...section('Decisions', checkpoint.decisions),
    ...section('Files edited', checkpoint.files),
    ...section(
      'Latest tool calls',
      checkpoint.calls.map(
        ({ name, subject, outcome }) => `${name} ${subject}${outcome === 'failed' ? ' (failed)' : ''}`,
      ),
    ),
  ];
}
