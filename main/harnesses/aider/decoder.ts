import { baseName } from '../../../shared/text.ts';
import type { Decoder, Output } from '../decoder.ts';
import { INPUT_FILE } from './discover.ts';
import { asWritten, blocksOf, fromBanner, keepsMarks, type TextLine } from './grammar.ts';
import { promptIn, RunReader } from './run.ts';
import { localTime, typedInputsOf } from './typed-input.ts';

const HEADING = /^# aider chat started at (.*\S)\s*$/;
const RESTORED = /^> Restored previous conversation history\.\s*$/;

interface Run {
  /** Absent for lines above the first heading, as in a file whose top was trimmed. */
  readonly heading?: TextLine;
  readonly lines: TextLine[];
}

interface State {
  readonly project: string | undefined;
  readonly runs: Run[];
  readonly typed: TextLine[];
}

/** A line's meaning can depend on the rest of its run, so the history is decoded afresh. */
export const decoder: Decoder<State> = {
  resumable: false,
  start: (hints) => ({ project: hints.project, runs: [{ lines: [] }], typed: [] }),
  record(state, { ref, value }) {
    const text = asWritten(String(value));
    const started = HEADING.exec(text)?.[1];
    if (ref.part === INPUT_FILE) state.typed.push({ text, ref });
    else if (started) state.runs.push({ heading: { text: started, ref }, lines: [] });
    else state.runs.at(-1)?.lines.push({ text, ref });
  },
  settle,
};

function settle({ project, runs, typed }: State, out: Output): void {
  const inputs = typedInputsOf(typed);
  const times = runs.map(({ heading }) => heading && localTime(heading.text));
  const repeats = new Map<string, number>();
  // Many runs end before a prompt.
  if (runs.length > 1) out.expectNoEvents();
  for (const [index, { heading, lines }] of runs.entries()) {
    const openedAt = times[index];
    if (heading && !openedAt)
      out.problem('The time is not written as YYYY-MM-DD HH:MM:SS, so it is unknown', heading.ref);
    const cut = index === runs.length - 1 ? halfWritten(lines) : undefined;
    if (cut) out.problem('The last line is only half written', cut.ref);
    const blocks = blocksOf(heading ? fromBanner(lines) : lines, cut !== undefined);
    // The folder's name, not its path: the id outlasts a move, and runs begun at once in two worktrees stay apart.
    const name = `${baseName(project ?? '')} ${heading?.text ?? `before ${runs[1]?.heading?.text}`}`;
    repeats.set(name, (repeats.get(name) ?? 0) + 1);
    if (!blocks.some((block) => block.kind === 'message' || promptIn(block))) continue;
    const session = out.session(`${name} ${repeats.get(name)}`);
    const loadsEarlierSessions = lines.some(({ text }) => RESTORED.test(text)) || undefined;
    session.describe({ cwd: project, openedAt, loadsEarlierSessions });
    const until = (times[index + 1] ?? Number.POSITIVE_INFINITY) + 1000;
    const during = inputs.filter(({ at }) => openedAt !== undefined && at >= openedAt && at < until);
    new RunReader(session, out, openedAt ?? null, during).read(blocks);
  }
}

/** A last line that has neither its line feed nor the two spaces with which Aider ends its own. */
function halfWritten(lines: readonly TextLine[]): TextLine | undefined {
  const last = lines.at(-1);
  if (!last || last.ref.bytes > Buffer.byteLength(last.text) || last.text.endsWith('  ')) return undefined;
  return keepsMarks(lines) || lines.length < 3 ? last : undefined;
}
