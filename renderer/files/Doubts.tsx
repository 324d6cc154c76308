import { type ReactNode, useState } from 'react';
import type { DoubtList, LaterChanges } from '../../shared/files.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { eventHref } from '../app/address.ts';

const AT_FIRST = 3;

export function EventLink({ id, seq }: { readonly id: string; readonly seq: number }): ReactNode {
  return (
    <a className="files-reference" href={eventHref(id, seq)}>
      event {seq}
    </a>
  );
}

interface DoubtsProps {
  readonly id: string;
  readonly list: DoubtList;
  readonly atFirst?: number;
}

export function Doubts({ id, list: { doubts, moreDoubts }, atFirst = AT_FIRST }: DoubtsProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? doubts : doubts.slice(0, atFirst);
  const hidden = doubts.length - shown.length;
  if (doubts.length === 0) return null;
  return (
    <ul className="files-doubts">
      {shown.map(({ seq, reason, times }) => (
        <li key={reason}>
          {reason} ({times > 1 && `${formatCount(times)} times, first at `}
          <EventLink id={id} seq={seq} />)
        </li>
      ))}
      {hidden > 0 && (
        <li>
          <button type="button" className="files-reference" onClick={() => setOpen(true)}>
            {plural(hidden + moreDoubts, 'more cause')}
          </button>
        </li>
      )}
      {hidden === 0 && moreDoubts > 0 && <li>Not listed: {plural(moreDoubts, 'more cause')}.</li>}
    </ul>
  );
}

/** Most sessions end in a script that could write anywhere, so only a command that names the file is a warning. */
export function Afterwards({ id, later }: { readonly id: string; readonly later: LaterChanges }): ReactNode {
  if (!later.isNamed) {
    return (
      <div className="muted">
        <strong>Afterwards</strong>
        <Doubts id={id} list={later} atFirst={1} />
      </div>
    );
  }
  return (
    <div className="banner" data-tone="amber">
      <div>
        <strong>This may not be how the session left the file. After this step:</strong>
        <Doubts id={id} list={later} />
      </div>
    </div>
  );
}
