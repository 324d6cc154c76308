import './export.css';
import { type ReactNode, useState } from 'react';
import { EXPORT_EXTENSIONS, type ExportChoices, type ExportFormat } from '../../shared/export.ts';
import { answered, api } from '../api/client.ts';
import { useCommand } from '../commands/commands.ts';
import type { SessionProps } from '../session/tabs.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Segments } from '../ui/Segments.tsx';
import { saveBlob } from '../ui/save.ts';
import { toastFailure } from '../ui/toast.tsx';
import { Redactions } from './Redactions.tsx';

const FORMATS = [
  ['markdown', 'Markdown'],
  ['html', 'HTML page'],
  ['json', 'JSON'],
] as const;

const ABOUT = {
  markdown: 'For an issue, a wiki or another agent. Images are left out.',
  html: 'One file that opens anywhere, with its images. It runs no script and loads nothing.',
  json: 'Every field of every event, for scripts.',
} satisfies Record<ExportFormat, string>;

export function Export({ session }: SessionProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useCommand('export', () => setOpen(true));
  return isOpen && <ExportDialog session={session} onClose={() => setOpen(false)} />;
}

function ExportDialog({ session, onClose }: SessionProps & { readonly onClose: () => void }): ReactNode {
  const [choices, setChoices] = useState<ExportChoices>({ format: 'markdown', redact: true, anonymise: false });
  const [isSaving, setSaving] = useState(false);
  const { format, redact, anonymise } = choices;
  const choose = (change: Partial<ExportChoices>): void => setChoices({ ...choices, ...change });
  const save = async (): Promise<void> => {
    setSaving(true);
    try {
      const query = { format, redact: String(redact), anonymise: String(anonymise) };
      const answer = await answered(api.sessions[':id'].export.$get({ param: { id: session.id }, query }));
      // Not named by its title, which can hold what the export hides.
      saveBlob(await answer.blob(), `${session.harness}-${session.id.slice(0, 8)}${EXPORT_EXTENSIONS[format]}`);
      onClose();
    } catch (error) {
      toastFailure(error);
      setSaving(false);
    }
  };
  return (
    <Dialog title="Export the session" onClose={onClose}>
      <div className="export-group">
        <div className="row">
          <Segments label="Format" value={format} choices={FORMATS} onChange={(next) => choose({ format: next })} />
        </div>
        <p className="muted">
          {ABOUT[format]}
          {session.subagents > 0 && ' Subagents are sessions of their own, and are exported apart.'}
        </p>
      </div>
      <div className="export-group">
        <label className="row">
          <input type="checkbox" checked={redact} onChange={() => choose({ redact: !redact })} />
          Redact secrets
        </label>
        <Redactions session={session} choices={choices} onLeave={onClose} />
      </div>
      <label className="row">
        <input type="checkbox" checked={anonymise} onChange={() => choose({ anonymise: !anonymise })} />
        Hide the home path and user name
      </label>
      <div className="dialog-actions">
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" disabled={isSaving} onClick={() => void save()}>
          {isSaving ? 'Exporting…' : 'Export'}
        </Button>
      </div>
    </Dialog>
  );
}
