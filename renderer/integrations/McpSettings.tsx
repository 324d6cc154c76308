import './integrations.css';
import { type ReactNode, useState } from 'react';
import type { McpSetup } from '../../shared/harnesses.ts';
import { api, unwrap } from '../api/client.ts';
import { useOverview } from '../api/overview.ts';
import { useFixed } from '../api/queries.ts';
import { TextBox } from '../content/TextBox.tsx';
import { Setting } from '../settings/Setting.tsx';
import { Card } from '../ui/Card.tsx';
import { Loaded } from '../ui/Placeholder.tsx';

export function McpSettings(): ReactNode {
  const [reach, setReach] = useState<'project' | 'all'>('project');
  const [chosen, choose] = useState<string>();
  const query = useFixed(['mcp-setups', reach], () => unwrap(api['mcp-setups'].$get({ query: { reach } })), {
    keepPrevious: true,
  });
  const mostUsed = useOverview().data?.harnesses.toSorted((one, other) => other.sessions - one.sessions) ?? [];
  const setups = query.data ?? [];
  const setup = [chosen, ...mostUsed.map(({ id }) => id)].flatMap((id) =>
    setups.filter(({ harness }) => harness === id),
  )[0];
  return (
    <Card title="MCP server" flush>
      <Loaded query={query}>
        {() => (
          <>
            <Setting
              title="Register it with"
              help="An agent can then fetch a baton, unfold its code, search past sessions and see what a compaction dropped."
            >
              <select
                className="field"
                aria-label="Harness to register with"
                value={setup?.harness}
                onChange={({ target }) => choose(target.value)}
              >
                {setups.map(({ harness, name }) => (
                  <option key={harness} value={harness}>
                    {name}
                  </option>
                ))}
              </select>
            </Setting>
            <Setting
              title="The agent may read"
              help="This is part of the text below. The agent cannot change it by asking."
            >
              <select
                className="field"
                aria-label="The agent may read"
                value={reach}
                onChange={({ target }) => setReach(target.value === 'all' ? 'all' : 'project')}
              >
                <option value="project">Its own project's sessions</option>
                <option value="all">Every project's sessions</option>
              </select>
            </Setting>
            {setup && <Entry setup={setup} />}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Entry({ setup: { name, where, text } }: { readonly setup: McpSetup }): ReactNode {
  return (
    <>
      <Setting title={`Add this to ${where}`} help={`Then start ${name} again.`} />
      <div className="mcp-entry">
        <TextBox copyText={text}>{text.trimEnd()}</TextBox>
      </div>
    </>
  );
}
