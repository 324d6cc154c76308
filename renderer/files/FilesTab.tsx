import './files.css';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionFile } from '../../shared/files.ts';
import { plainText, relativeTo } from '../../shared/text.ts';
import { unwrap } from '../api/client.ts';
import { useFixed, useStudy } from '../api/queries.ts';
import { changeParams, useAddress } from '../app/address.ts';
import type { SessionProps } from '../session/tabs.ts';
import { Empty, Loaded } from '../ui/Placeholder.tsx';
import { Segments } from '../ui/Segments.tsx';
import { FileList } from './FileList.tsx';
import { Steps } from './Steps.tsx';
import { filesApi } from './step-facts.ts';
import { Version } from './Version.tsx';

const VIEWS = [
  ['history', 'History'],
  ['content', 'Content'],
] as const;

export function FilesTab({ session }: SessionProps): ReactNode {
  const { id, revision } = session;
  const { path } = useAddress().params;
  const query = useStudy(['files', id], revision, (abortable) => unwrap(filesApi.$get({ param: { id } }, abortable)));
  const draw = (files: readonly SessionFile[]): ReactNode => {
    const open =
      files.find((file) => file.path === path) ?? files.toSorted((one, other) => other.changes - one.changes)[0];
    if (!open) {
      return (
        <Empty icon={FileText} title="No file was read or changed">
          Files that only a subagent touched are in its own session. Most shell commands do not say which they touch.
        </Empty>
      );
    }
    return (
      <div className="files">
        <div className="files-panes">
          <FileList session={session} files={files} open={open.path} />
          <OpenFile key={open.path} session={session} path={open.path} />
        </div>
      </div>
    );
  };
  return <Loaded query={query}>{draw}</Loaded>;
}

function OpenFile({ session, path }: SessionProps & { readonly path: string }): ReactNode {
  const { id, revision } = session;
  const { step } = useAddress().params;
  const query = useFixed(
    ['file-steps', id, revision, path],
    () => unwrap(filesApi.steps.$get({ param: { id }, query: { path } })),
    { keepPrevious: true },
  );
  const View = step ? Version : Steps;
  return (
    <section className="files-open" aria-label="The open file">
      <div className="files-bar row">
        <h2 className="truncate" title={plainText(path)}>
          <code>{plainText(relativeTo(session.cwd, path))}</code>
        </h2>
        <span className="push-right" />
        <Segments
          label="View"
          value={step ? 'content' : 'history'}
          choices={VIEWS}
          onChange={(view) => changeParams({ path, step: view === 'content' ? 'last' : undefined, side: undefined })}
        />
      </div>
      <Loaded query={query}>{(steps) => <View session={session} path={path} steps={steps} />}</Loaded>
    </section>
  );
}
