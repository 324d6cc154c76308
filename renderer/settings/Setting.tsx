import './settings.css';
import type { ReactNode } from 'react';

interface Props {
  readonly title: string;
  readonly help?: ReactNode;
  /** The control, which needs a label of its own. */
  readonly children?: ReactNode;
}

/** One line of a flush `Card` on the Settings page. */
export function Setting({ title, help, children }: Props): ReactNode {
  return (
    <div className="setting">
      <div>
        <p>{title}</p>
        {help && <p className="muted">{help}</p>}
      </div>
      {children}
    </div>
  );
}
