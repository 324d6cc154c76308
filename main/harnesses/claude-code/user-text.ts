/** Much of what is stored under the user's role was written by the harness. This tells which is which. */
import { peelTags, tagText } from '../common/tags.ts';

export type UserText =
  | { readonly kind: 'prompt'; readonly text: string }
  | { readonly kind: 'context'; readonly text: string; readonly label: string; readonly anchor?: boolean }
  | { readonly kind: 'notice'; readonly text: string; readonly label: string; readonly isError?: boolean };

export const COMMAND_LABEL = 'Command';

const INJECTED: Readonly<Record<string, string>> = {
  'system-reminder': 'Reminder',
  ide_opened_file: 'File open in the editor',
  ide_selection: 'Selection in the editor',
  ide_diagnostics: 'Diagnostics from the editor',
  'user-prompt-submit-hook': 'Hook output',
  'session-start-hook': 'Hook output',
  'post-tool-use-hook': 'Hook output',
  'user-memory-input': 'Note for memory',
};
const INJECTED_TAGS = Object.keys(INJECTED);

/** The fixed warning that precedes a command's lines. */
export function isCaveat(text: string): boolean {
  return text.startsWith('<local-command-caveat>') || text.startsWith('Caveat: The messages below were generated');
}

/** The text itself, if any is left, and the spans that were injected around it. */
export function splitUserText(text: string): { body: UserText | undefined; injected: UserText[] } {
  const { rest, spans } = peelTags(text, INJECTED_TAGS);
  const injected = spans
    .filter((span) => span.text && !span.text.startsWith('<tools-used-before-summary>'))
    .map(
      ({ tag, text }): UserText =>
        /^# claudeMd$/m.test(text)
          ? { kind: 'context', label: 'CLAUDE.md', anchor: true, text }
          : { kind: 'context', label: INJECTED[tag] ?? tag, text },
    );
  const body = rest.trim() ? (harnessText(rest.trimStart()) ?? { kind: 'prompt' as const, text: rest }) : undefined;
  return { body: body?.text.trim() ? body : undefined, injected };
}

function harnessText(text: string): UserText | undefined {
  if (text.startsWith('[Request interrupted by user')) {
    return { kind: 'notice', label: 'Interrupted', text: text.trim().replace(/^\[|\]$/g, '') };
  }
  const tag = /^<([a-z-]+)>/.exec(text)?.[1];
  const field = (name: string): string => tagText(text, name)?.trim() ?? '';
  const fields = (...names: string[]): string => names.map(field).filter(Boolean).join('\n');
  switch (tag) {
    case 'command-name':
    case 'command-message': {
      const name = (field('command-name') || field('command-message')).replace(/^\/?/, '/');
      return { kind: 'notice', label: COMMAND_LABEL, text: `${name} ${field('command-args')}`.trim() };
    }
    case 'bash-input':
      return { kind: 'notice', label: COMMAND_LABEL, text: `!${field(tag)}` };
    case 'local-command-stdout':
    case 'local-command-stderr':
    case 'bash-stdout':
    case 'bash-stderr': {
      const stream = tag.slice(0, -'stdout'.length);
      const output = fields(`${stream}stdout`, `${stream}stderr`);
      return { kind: 'notice', label: 'Command output', text: output === '(no content)' ? '' : output };
    }
    case 'task-notification':
    case 'bash-notification':
    case 'agent-notification':
      return {
        kind: 'notice',
        label: 'Background task',
        text: fields('summary', 'result', 'event') || field(tag) || text,
        isError: field('status') === 'failed' || undefined,
      };
    default:
      return undefined;
  }
}
