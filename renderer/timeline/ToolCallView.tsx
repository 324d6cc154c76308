import type { ReactNode } from 'react';
import type { ToolAction, ToolCall } from '../../shared/events.ts';
import { formatDuration, plural } from '../../shared/format.ts';
import type { TimelineEvent } from '../../shared/timeline.ts';
import { sessionHref } from '../app/address.ts';
import { AnsiText } from '../content/AnsiText.tsx';
import { Code } from '../content/Code.tsx';
import { languageOfPath } from '../content/languages.ts';
import { Markdown } from '../content/Markdown.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Edits } from './Edits.tsx';
import { EventLine, type ViewProps } from './EventLine.tsx';
import { Images } from './Images.tsx';
import { LongText } from './LongText.tsx';
import type { EventProps } from './queries.ts';
import { Todos } from './Todos.tsx';

export type ToolEvent = TimelineEvent & { readonly kind: 'tool' };

/** Up to this length, a text fits its line in the narrowest window. */
const SHORT_CHARACTERS = 30;

/** How long a read or an edit took says nothing at a glance. */
const TIMED_ACTIONS: readonly ToolAction[] = ['shell', 'delegate', 'other'];

export function ToolCallView(props: ViewProps<ToolEvent>): ReactNode {
  const { source, event, isOpen } = props;
  const { edits, todos, outcome } = event.tool;
  return (
    <EventLine {...props} facts={<Facts source={source} event={event} />}>
      {isOpen && <Request source={source} event={event} />}
      {edits?.length && (isOpen || outcome !== 'failed') ? <Edits {...props} /> : null}
      {todos && <Todos todos={todos} />}
      {isOpen && <Result source={source} event={event} />}
      {!isOpen && event.telling?.length ? <AnsiText text={event.telling.join('\n')} /> : null}
      <Images source={source} event={event} />
    </EventLine>
  );
}

function Facts({ source, event }: EventProps<ToolEvent>): ReactNode {
  const { fileContent, durationMs, action } = event.tool;
  const isTimed = durationMs !== undefined && durationMs >= 1 && TIMED_ACTIONS.includes(action);
  const child = source.outline.children.find(({ id }) => id === event.childId);
  return (
    <>
      {action === 'read' && fileContent && (
        <span className="muted figures">{plural(fileContent.trimEnd().split('\n').length, 'line')}</span>
      )}
      {isTimed && <span className="muted figures">{formatDuration(durationMs)}</span>}
      {child && (
        <a className="link" href={sessionHref(child.id)} title={`${child.title} · ${plural(child.events, 'event')}`}>
          Open subagent
        </a>
      )}
      <Outcome call={event.tool} />
    </>
  );
}

function Outcome({ call: { outcome, exitCode } }: { readonly call: ToolCall }): ReactNode {
  if (outcome === 'none') return <Badge title="No result is stored for this call">no result</Badge>;
  if (outcome === 'failed') return <Badge tone="red">{exitCode ? `exit ${exitCode}` : 'failed'}</Badge>;
  return exitCode ? <Badge>exit {exitCode}</Badge> : null;
}

function Request({ source, event }: EventProps<ToolEvent>): ReactNode {
  const { command = '', subject = '', action } = event.tool;
  const isUnsaid = (text: string): boolean => text.length > SHORT_CHARACTERS || text.includes('\n');
  return (
    <>
      {isUnsaid(command) && (
        <LongText source={source} event={event} field="command">
          {(text) => <Code code={text} language={action === 'shell' ? 'shellscript' : undefined} />}
        </LongText>
      )}
      {isUnsaid(subject) && !command && (
        <LongText source={source} event={event} field="subject">
          {(text) => <Code code={text} />}
        </LongText>
      )}
      <LongText source={source} event={event} field="input">
        {(text) => <Code code={text} language={/^\s*[[{]/.test(text) ? 'json' : undefined} />}
      </LongText>
    </>
  );
}

function Result({ source, event }: EventProps<ToolEvent>): ReactNode {
  const { fileContent, path = '', action, outcome, name, exitCode, durationMs } = event.tool;
  const facts = [
    name,
    exitCode !== undefined && `exit ${exitCode}`,
    durationMs !== undefined && (durationMs < 1 ? 'under 1 ms' : formatDuration(durationMs)),
    event.text.trim() === '' && !fileContent && (outcome === 'none' ? 'no result is stored' : 'no output is stored'),
  ];
  return (
    <>
      {fileContent ? (
        <Code code={fileContent} language={languageOfPath(path)} />
      ) : (
        <LongText source={source} event={event} field="text">
          {(text) => (action === 'delegate' ? <Markdown text={text} /> : <AnsiText text={text} />)}
        </LongText>
      )}
      <p className="timeline-note">{facts.filter(Boolean).join(' · ')}</p>
    </>
  );
}
