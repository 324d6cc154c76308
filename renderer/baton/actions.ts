import type { Baton, BatonTarget, SavedBaton } from '../../shared/baton.ts';
import { receiptLine, rulesWarning } from '../../shared/baton-wording.ts';
import { api, unwrap } from '../api/client.ts';
import { type Abortable, useFixed } from '../api/queries.ts';
import { toast, toastFailure } from '../ui/toast.tsx';
import { type Choices, choicesFor } from './choices.ts';

const route = api.sessions[':id'].baton;

export function useTargets(): readonly BatonTarget[] {
  return useFixed(['baton-targets'], () => unwrap(api['baton-targets'].$get())).data ?? [];
}

export function fetchBaton(id: string, choices: Choices, abortable?: Abortable): Promise<Baton> {
  return unwrap(route.$post({ param: { id }, json: choices }, abortable));
}

export async function copyBaton(id: string, to = choicesFor(id).to): Promise<void> {
  try {
    const { markdown, receipt } = await fetchBaton(id, { ...choicesFor(id), to });
    await navigator.clipboard.writeText(markdown);
    const warning = rulesWarning(receipt);
    if (warning) toastFailure(`Baton copied. ${warning}`);
    else toast(`Baton copied: ${receiptLine(receipt)}`);
  } catch (error) {
    toastFailure(error);
  }
}

function announce(news: string, { warnings }: SavedBaton): void {
  if (warnings.length > 0) toastFailure([`${news}.`, ...warnings].join(' '));
  else toast(news);
}

export function saveBaton(id: string): Promise<void> {
  return unwrap(route.save.$post({ param: { id }, json: choicesFor(id) })).then(
    (saved) => announce(`Saved as ${saved.latestPath ?? saved.ownPath}`, saved),
    toastFailure,
  );
}

/** Saves the baton, and starts the target on it in a terminal. */
export function continueIn(id: string, target: BatonTarget): Promise<void> {
  return unwrap(route.start.$post({ param: { id }, json: { ...choicesFor(id), to: target.id } })).then(
    (saved) => announce(`Started ${target.name} in a terminal`, saved),
    toastFailure,
  );
}
