import './store.css';
import type { ReactNode } from 'react';
import { formatBytes, formatCompact, formatCount } from '../../shared/format.ts';
import { BYTE_CLASSES, type ByteClass } from '../../shared/records.ts';
import type { StoreContents } from '../../shared/store.ts';
import { formatShare } from '../../shared/usage-wording.ts';

const CLASSES = {
  conversation: ['Conversation', 'var(--series-1)'],
  copies: ['Repeated copies', 'var(--series-2)'],
  instructions: ['Instructions and tools', 'var(--series-3)'],
  bookkeeping: ['Bookkeeping', 'var(--series-4)'],
} satisfies Record<ByteClass, [name: string, colour: string]>;

interface Props {
  readonly contents: StoreContents;
  /** Which bytes are counted, where that needs saying. */
  readonly scope?: readonly (string | false)[];
  readonly isGone?: boolean;
}

export function Contents({ contents, scope = [], isGone }: Props): ReactNode {
  const { bytes, contentBytes } = contents;
  const size = BYTE_CLASSES.reduce((sum, kind) => sum + bytes[kind], 0);
  const notes = [
    ...scope,
    contentBytes !== size && `Compressed from ${formatBytes(contentBytes)}, and divided in the proportions of that.`,
  ].filter(Boolean);
  return (
    <div className="store-contents">
      <p>
        <strong>{formatBytes(size)}</strong> {isGone ? 'when it was on disk' : 'on disk'}{' '}
        <span className="muted store-note">{notes.join(' ')}</span>
      </p>
      <div className="store-bar">
        {BYTE_CLASSES.map(
          (kind) =>
            bytes[kind] > 0 && <span key={kind} style={{ flexGrow: bytes[kind], background: CLASSES[kind][1] }} />,
        )}
      </div>
      <dl className="store-figures">
        {BYTE_CLASSES.map((kind) => (
          <div key={kind} title={`${formatCount(bytes[kind])} bytes`}>
            <dt>
              <span className="store-swatch" style={{ background: CLASSES[kind][1] }} />
              {CLASSES[kind][0]}
            </dt>
            <dd>
              {formatBytes(bytes[kind])} <span className="muted store-note">{formatShare(bytes[kind] / size)}</span>
            </dd>
          </div>
        ))}
      </dl>
      <Repetition contents={contents} />
    </div>
  );
}

function Repetition({ contents }: Props): ReactNode {
  const { events, statements, storedOnce, tokens, naiveTokens, pasteTokens } = contents;
  const { raw, clean } = pasteTokens;
  const figures: Record<string, [figure: string, beside: string, hint: string]> = {
    'Copies per event': [
      events > 0 ? (statements / events).toFixed(2) : 'No events',
      events > 0 ? `${formatShare(storedOnce / events)} stored only once` : '',
      `${formatCount(events)} events, stated ${formatCount(statements)} times`,
    ],
    'Events, counted naively': [
      formatCount(statements),
      `really ${formatCount(events)}`,
      'Every statement of every event',
    ],
    'Tokens, counted naively': [
      naiveTokens === null ? 'None recorded' : formatCompact(naiveTokens),
      naiveTokens === null ? '' : `really ${formatCompact(tokens)}`,
      'The sum of every statement of every request, against each request once',
    ],
    'Tokens to paste it raw': [
      raw === null ? 'Unknown' : `~${formatCompact(raw)}`,
      `~${formatCompact(clean)} as a clean transcript`,
      'Estimated from samples, with the o200k tokenizer',
    ],
  };
  return (
    <dl className="store-figures">
      {Object.entries(figures).map(([name, [figure, beside, hint]]) => (
        <div key={name} title={hint}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
          <dd className="muted store-note">{beside}</dd>
        </div>
      ))}
    </dl>
  );
}
