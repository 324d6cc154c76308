import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { CompactionReport } from '../../shared/audit.ts';
import { NO_SUMMARY } from '../../shared/audit-wording.ts';
import { plainText } from '../../shared/text.ts';
import { Card } from '../ui/Card.tsx';
import { type Stretch, stretchesOf } from './highlights.ts';
import { VERDICT_TONES } from './tones.ts';

interface Props {
  readonly compaction: CompactionReport;
  /** The item whose evidence is wanted. A new object each time, so that asking again scrolls again. */
  readonly shown: { readonly id: string } | undefined;
}

export function Summary({ compaction: { summary, summaryState, items }, shown }: Props): ReactNode {
  const box = useRef<HTMLElement>(null);
  const stretches = useMemo(() => stretchesOf(summary ?? '', items), [summary, items]);
  useEffect(() => {
    if (shown) box.current?.querySelector('[data-shown]')?.scrollIntoView({ block: 'nearest' });
  }, [shown]);
  return (
    <Card title="What the model had afterwards" flush>
      {summaryState === 'readable' ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <section ref={box} className="compactions-summary" tabIndex={0} aria-label="Summary">
          {stretches.map((stretch) => (
            <Passage key={stretch.start} stretch={stretch} shownId={shown?.id} />
          ))}
        </section>
      ) : (
        <p className="card-body muted">{NO_SUMMARY[summaryState]}</p>
      )}
    </Card>
  );
}

function Passage({ stretch, shownId }: { readonly stretch: Stretch; readonly shownId: string | undefined }): ReactNode {
  const { items, isStrong, isCode } = stretch;
  const words = isCode ? <code>{plainText(stretch.text)}</code> : plainText(stretch.text);
  const text = isStrong ? <strong>{words}</strong> : words;
  if (!items[0]) return text;
  return (
    <mark
      data-tone={VERDICT_TONES[items[0].verdict]}
      data-shown={items.some(({ id }) => id === shownId) || undefined}
      title={items.map((item) => `${item.verdict}: ${item.text}`).join('\n')}
    >
      {text}
    </mark>
  );
}
