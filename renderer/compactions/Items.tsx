import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { type AuditItem, groundsOf } from '../../shared/audit.ts';
import { isRule } from '../../shared/audit-views.ts';
import { breachLeadIn, ENDED, kindLabel, saidBy } from '../../shared/audit-wording.ts';
import { formatCount, plural } from '../../shared/format.ts';
import { oneLine } from '../../shared/text.ts';
import { eventHref } from '../app/address.ts';
import { Said } from '../content/Said.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { More } from './More.tsx';
import { dismiss, markAsRule, undoMark } from './queries.ts';
import { VERDICT_TONES } from './tones.ts';

const KEPT_SHOWN = 3;
const FILES_SHOWN = 2;

interface Actions {
  readonly sessionId: string;
  /** The item whose evidence stands out in the summary. */
  readonly shownId: string | undefined;
  readonly onShow: (id: string) => void;
  readonly onPin: ((item: AuditItem) => void) | undefined;
}

export function Items({ items, ...actions }: Actions & { readonly items: readonly AuditItem[] }): ReactNode {
  const kept = items.filter(({ verdict }) => verdict === 'kept');
  const files = items.filter(({ kind, verdict }) => kind === 'file' && verdict !== 'kept');
  // Long work edits dozens of files, which would bury the rules.
  const foldedFiles = files.length > FILES_SHOWN ? files : [];
  const foldedKept = kept.length > KEPT_SHOWN + 1 ? kept.slice(KEPT_SHOWN) : [];
  const folded = new Set([...foldedFiles, ...foldedKept]);
  const list = (some: readonly AuditItem[]): ReactNode => (
    <ul className="compactions-list">
      {some.map((item) => (
        <Item key={`${item.id} ${item.text}`} item={item} {...actions} />
      ))}
    </ul>
  );
  const fateOfFiles = [...new Set(files.map(({ verdict }) => verdict))].join(' or ');
  return (
    <Card title="Before" flush>
      {items.length === 0 && <p className="card-body muted">No rule, decision, todo, fact or edit was found.</p>}
      {list(items.filter((item) => !folded.has(item)))}
      {foldedKept.length > 0 && <More label={`${formatCount(foldedKept.length)} more kept`}>{list(foldedKept)}</More>}
      {foldedFiles.length > 0 && (
        <More label={`${plural(files.length, 'edited file')} ${fateOfFiles}`}>{list(files)}</More>
      )}
    </Card>
  );
}

function Item({ item, sessionId, shownId, onShow, onPin }: Actions & { readonly item: AuditItem }): ReactNode {
  const { id, kind, text, verdict, place, breach, evidence } = item;
  const isStated = kind !== 'attempt' && kind !== 'file';
  const offersPin = verdict !== 'kept' && (kind === 'constraint' || kind === 'fact');
  const grounds = groundsOf(item);
  return (
    <li className="compactions-item" data-shown={id === shownId || undefined}>
      <Badge tone={item.inferred ? undefined : VERDICT_TONES[verdict]}>{verdict}</Badge>
      <p className="compactions-text" data-guess={item.inferred}>
        {kind === 'file' ? <code>{text}</code> : <Said text={text} />}
      </p>
      <div className="compactions-actions">
        <Menu
          trigger={
            <Button look="quiet" small className="compactions-on-hover" aria-label={`More for: ${oneLine(text, 60)}`}>
              <Ellipsis />
            </Button>
          }
        >
          {onPin && isStated && !offersPin && <MenuItem onSelect={() => onPin(item)}>Pin…</MenuItem>}
          {isStated && !isRule(item) && (
            <MenuItem onSelect={() => markAsRule(sessionId, text)}>Mark as a rule</MenuItem>
          )}
          {item.marked ? (
            <MenuItem onSelect={() => undoMark(sessionId, id)}>Remove my mark</MenuItem>
          ) : (
            <MenuItem onSelect={() => dismiss(sessionId, item)}>Dismiss</MenuItem>
          )}
        </Menu>
        {onPin && offersPin && (
          <Button small onClick={() => onPin(item)}>
            Pin
          </Button>
        )}
      </div>
      <p className="compactions-facts">
        <span title={item.inferred && 'A guess: nothing in the wording marks it, and the agent never took it up'}>
          {kindLabel(item)}
        </span>
        {' · '}
        <a href={eventHref(place.sessionId, place.seq)} title="Show it in the timeline">
          {saidBy(item) || 'in the timeline'}
        </a>
        {grounds && ' · '}
        {evidence?.where === 'summary' ? (
          <button type="button" title="Show the passage" onClick={() => onShow(id)}>
            {grounds}
          </button>
        ) : (
          <span title={evidence?.where === 'anchor' ? evidence.quote : undefined}>{grounds}</span>
        )}
        {item.ended && ' · '}
        {item.ended && (
          <strong className="compactions-ended" title={`${ENDED.reason} "Copy what was lost" leaves it out.`}>
            {ENDED.label}
          </strong>
        )}
        {breach && ' · '}
        {breach && (
          <a className="compactions-breach" href={eventHref(breach.place.sessionId, breach.place.seq)}>
            {breachLeadIn(breach)} <code>{oneLine(breach.by, 100)}</code>
          </a>
        )}
      </p>
    </li>
  );
}
