import type { ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
import type { ExportChoices, SecretPreview } from '../../shared/export.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { redactionMark } from '../../shared/redaction.ts';
import { api, unwrap } from '../api/client.ts';
import { useStudy } from '../api/queries.ts';
import { eventHref } from '../app/address.ts';
import type { SessionProps } from '../session/tabs.ts';
import { inOrder } from '../ui/in-order.ts';

interface Props extends SessionProps {
  readonly choices: ExportChoices;
  readonly onLeave: () => void;
}

export function Redactions({ session: { id, revision }, choices, onLeave }: Props): ReactNode {
  const { data, error } = useStudy(['export-preview', id], revision, (abortable) =>
    unwrap(api.sessions[':id'].export.preview.$get({ param: { id } }, abortable)),
  );
  if (!data) {
    return (
      <p className="muted" role="status">
        {error ? `The secrets could not be counted: ${messageOf(error)}` : 'Looking for secrets…'}
      </p>
    );
  }
  const { secrets, previews, images } = data;
  const draw = ({ kind, seq, before, after }: SecretPreview): ReactNode => (
    <li>
      <a href={eventHref(id, seq ?? 0)} title="Show it in the timeline" onClick={onLeave}>
        <code>
          {before}
          <mark data-tone="amber">{redactionMark(kind)}</mark>
          {after}
        </code>
      </a>
    </li>
  );
  return (
    <>
      {secrets > 0 && !choices.redact ? (
        <p className="banner" data-tone="red" role="status">
          {plural(secrets, 'secret')} will be readable in the file.
        </p>
      ) : (
        <p className="muted" role="status">
          {secrets > 0 ? `${plural(secrets, 'secret')} will be redacted.` : 'No secret was recognised.'} Not every
          secret has a known form, so read the file before you publish it.
          {images > 0 && choices.format !== 'markdown' && ` ${plural(images, 'image')} cannot be checked.`}
        </p>
      )}
      {choices.redact && secrets > 0 && (
        <ul className="export-secrets" aria-label="What is redacted">
          {inOrder(previews.map(draw))}
          {previews.length < secrets && <li className="muted">and {formatCount(secrets - previews.length)} more</li>}
        </ul>
      )}
    </>
  );
}
