import { join } from 'node:path';
import { writeSession } from '../claude-code/sample.ts';
import { SampleKit } from '../common/sample-kit.ts';
import type { SampleWriter } from '../sample.ts';

const ACCOUNT = '0a1b2c3d-0000-4000-a000-000000000001';
const ORGANISATION = '0a1b2c3d-0000-4000-a000-000000000002';

export const sampleWriter: SampleWriter = {
  gaps: [],
  async write(home, session) {
    const written = writeSession(home, { ...session, title: undefined }, 'claude-desktop');
    const kit = new SampleKit({ ...session, id: `app:${session.id}` });
    const sessionId = `local_${kit.uuid()}`;
    const metadata = {
      sessionId,
      cliSessionId: session.id,
      cwd: session.cwd,
      originCwd: session.cwd,
      createdAt: session.startedAt,
      isArchived: false,
      title: session.title,
      titleSource: 'auto',
    };
    const folder = join(
      home,
      'Library',
      'Application Support',
      'Claude',
      'claude-code-sessions',
      ACCOUNT,
      ORGANISATION,
    );
    kit.writeFile(join(folder, `${sessionId}.json`), JSON.stringify(metadata));
    return written;
  },
};
