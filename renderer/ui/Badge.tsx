import type { ReactNode } from 'react';

/** Red, amber and green carry meaning, and always come with a word. */
export type Tone = 'red' | 'amber' | 'green' | 'accent';

interface Props {
  readonly tone?: Tone;
  readonly title?: string;
  readonly children: ReactNode;
}

export function Badge({ tone, title, children }: Props): ReactNode {
  return (
    <span className="badge" data-tone={tone} title={title}>
      {children}
    </span>
  );
}
