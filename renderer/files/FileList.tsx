import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef, useState } from 'react';
import type { SessionFile } from '../../shared/files.ts';
import { plural } from '../../shared/format.ts';
import { baseName, plainText, relativeTo } from '../../shared/text.ts';
import { sessionHref } from '../app/address.ts';
import type { SessionProps } from '../session/tabs.ts';

const ROW_PIXELS = 28;

interface Props extends SessionProps {
  readonly files: readonly SessionFile[];
  readonly open: string;
}

function tally({ reads, changes, gone }: SessionFile): string {
  return gone ?? (changes > 0 ? plural(changes, 'edit') : reads > 0 ? 'read' : 'failed');
}

export function FileList({ session, files, open }: Props): ReactNode {
  const [filter, setFilter] = useState('');
  const scroller = useRef<HTMLElement>(null);
  const nameOf = (path: string): string => plainText(relativeTo(session.cwd, path));
  const shown = files.filter(({ path }) => nameOf(path).toLowerCase().includes(filter.trim().toLowerCase()));
  const rows = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 12,
  });
  const changed = files.filter(({ changes }) => changes > 0).length;
  return (
    <div className="files-list">
      <div className="files-bar row">
        <input
          type="search"
          className="field"
          aria-label="Filter files"
          placeholder={`Filter ${plural(files.length, 'file')}, ${changed} changed`}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      </div>
      <nav ref={scroller} aria-label="Files">
        {shown.length === 0 && <p className="muted">No file matches.</p>}
        <div className="files-rows" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start, size }) => {
            const file = shown[index];
            if (!file) return null;
            const name = nameOf(file.path);
            return (
              <a
                key={file.path}
                className="row"
                href={sessionHref(session.id, 'files', { path: file.path })}
                title={name}
                aria-current={file.path === open || undefined}
                style={{ top: start, height: size }}
              >
                <span className="truncate">
                  {baseName(name)} <span className="muted">{name.slice(0, name.lastIndexOf(baseName(name)))}</span>
                </span>
                <span className="files-tally muted figures push-right">{tally(file)}</span>
              </a>
            );
          })}
        </div>
      </nav>
    </div>
  );
}
