import { createHider, type Hider, labelledSecrets } from '../analysis/redaction/known-secrets.ts';
import { type SavedSecrets, savedSecrets } from '../index/checkpoint-rows.ts';
import { peekAtIndex } from '../index/database.ts';
import type { Scene } from './scene.ts';

function indexedSecrets({ locations }: Scene, sessionId: string): SavedSecrets {
  return peekAtIndex(locations.dataDir, (index) => savedSecrets(index, sessionId)) ?? { known: new Map(), asOf: null };
}

/** Takes out the secrets that another session had shown when its checkpoint was last made. */
export function savedHider(scene: Scene, sessionId: string): Hider {
  return createHider(indexedSecrets(scene, sessionId).known);
}

/** Takes out those of the hook's own session: what the index knows, and what the transcript's ends have added since. */
export function ownHider(scene: Scene): Hider {
  const { known, asOf } = indexedSecrets(scene, scene.sessionId);
  const ends = [...(scene.transcript?.head ?? []), ...(scene.transcript?.tail ?? [])];
  // The last saved reply can ask for a password, and the calls after it can have had no result yet.
  const from = ends.findLastIndex(({ kind, at }) => kind === 'reply' && at !== null && asOf !== null && at <= asOf);
  return createHider(new Map([...known, ...labelledSecrets(ends.slice(Math.max(0, from)))]));
}
