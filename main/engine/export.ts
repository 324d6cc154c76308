import type { ExportChoices } from '../../shared/export.ts';
import type { Runner } from './tasks.ts';

export interface StartedExport {
  readonly secrets: number;
  /** Each is made when it is asked for, so a slow reader holds no more than one. */
  readonly parts: AsyncIterable<string>;
}

/** Finds the secrets first: one that shows by its label late in a session can stand bare earlier. */
export async function startExport(runner: Runner, id: string, choices: ExportChoices): Promise<StartedExport> {
  const { secrets, events } = await runner.run('surveyExport', { id, redact: choices.redact });
  const sessionHome = choices.anonymise ? await runner.run('sessionHome', id) : null;
  async function* parts(): AsyncGenerator<string> {
    for (let from: number | undefined = 0; from !== undefined; ) {
      const part: { text: string; next?: number } = await runner.run('exportPart', {
        id,
        ...choices,
        secrets,
        sessionHome,
        events,
        from,
      });
      yield part.text;
      from = part.next;
    }
  }
  return { secrets: secrets.size, parts: parts() };
}
