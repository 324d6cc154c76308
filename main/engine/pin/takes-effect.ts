import type { Harness } from '../../harnesses/harness.ts';

const TELL_IT = 'Paste the rule into a running session as well.';

/** Most harnesses keep the file's text from when they started, even through a compaction. */
export function whenPinTakesEffect({ name, readsAnchorsAt }: Harness): string {
  switch (readsAnchorsAt) {
    case 'request':
      return `${name} reads the change with its next request.`;
    case 'compaction':
      return `${name} reads the change when it starts, and after its next compaction. ${TELL_IT}`;
    case 'start':
      return `${name} reads the change only when it is started again, also to resume. ${TELL_IT}`;
    case 'new-session':
      return `${name} reads the change only in a new session. ${TELL_IT}`;
    case undefined:
      return `${name} may not read the change until it starts a new session. ${TELL_IT}`;
  }
}
