import { type ReactNode, useState } from 'react';
import type { Baton } from '../../shared/baton.ts';
import { Markdown } from '../content/Markdown.tsx';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';

export function Preview({ baton: { markdown } }: { readonly baton: Baton }): ReactNode {
  const [showsSource, setShowsSource] = useState(false);
  const aside = (
    <Button small look="quiet" onClick={() => setShowsSource(!showsSource)}>
      {showsSource ? 'Show formatted' : 'Show source'}
    </Button>
  );
  return (
    <Card title="Preview" aside={aside} flush>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must reach it */}
      <div className="baton-preview" tabIndex={0}>
        {showsSource ? <pre className="baton-markdown">{markdown}</pre> : <Markdown text={markdown} />}
      </div>
    </Card>
  );
}
