import './text-box.css';
import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { copyText } from '../ui/toast.tsx';

interface Props {
  readonly copyText: string;
  readonly children: ReactNode;
}

/** The frame around code and output. */
export function TextBox({ copyText: text, children }: Props): ReactNode {
  return (
    <div className="text-box">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre tabIndex={0}>{children}</pre>
      <button type="button" aria-label="Copy text" title="Copy" onClick={() => void copyText(text, 'Text')}>
        <Copy />
      </button>
    </div>
  );
}
