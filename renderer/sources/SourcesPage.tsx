import './sources.css';
import type { ReactNode } from 'react';
import { runCommand } from '../commands/commands.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { AddedPaths } from './AddedPaths.tsx';
import { HarnessEntry } from './HarnessEntry.tsx';
import { useSources } from './use-sources.ts';

export function SourcesPage(): ReactNode {
  return (
    <Loaded query={useSources()}>
      {(report) => (
        <div className="scroller">
          <div className="page-column stack">
            <div className="row">
              <h1 className="page-title">Sources</h1>
              <Button className="push-right" onClick={() => runCommand('refresh')}>
                Look again
              </Button>
              <Button onClick={() => runCommand('openFile')}>Open a file…</Button>
              <Button look="primary" onClick={() => runCommand('addFolder')}>
                Add a folder…
              </Button>
            </div>
            <AddedPaths report={report} />
            <Card title="Harnesses" flush aside={<span className="muted">Their files are only ever read</span>}>
              {report.harnesses.map((harness) => (
                <HarnessEntry key={harness.id} harness={harness} />
              ))}
            </Card>
          </div>
        </div>
      )}
    </Loaded>
  );
}
