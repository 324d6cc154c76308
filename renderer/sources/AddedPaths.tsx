import './sources.css';
import type { ReactNode } from 'react';
import type { SourcesReport } from '../../shared/sources.ts';
import { api, unwrap } from '../api/client.ts';
import { act } from '../api/queries.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { addPath } from './AddPath.tsx';

export function AddedPaths({ report: { added, suggested } }: { readonly report: SourcesReport }): ReactNode {
  if (added.length + suggested.length === 0) return null;
  return (
    <Card title="Other folders and files" flush>
      {added.map(({ path, exists }) => (
        <div key={path} className="source-line">
          <code className="truncate">{path}</code>
          {!exists && <Badge tone="amber">not found</Badge>}
          <Button
            small
            className="push-right"
            onClick={() => void act(unwrap(api.sources.paths.$delete({ json: { path } })))}
          >
            Stop reading
          </Button>
        </div>
      ))}
      {suggested.map((path) => (
        <div key={path} className="source-line">
          <code className="truncate">{path}</code>
          <Badge>WSL</Badge>
          <Button small className="push-right" onClick={() => void act(addPath(path))}>
            Add
          </Button>
        </div>
      ))}
    </Card>
  );
}
