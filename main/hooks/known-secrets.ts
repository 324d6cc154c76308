import { createHider, type Hider, type KnownSecrets, labelledSecrets } from '../analysis/redaction/known-secrets.ts';
import { savedSecrets } from '../index/checkpoint-rows.ts';
import { peekAtIndex } from '../index/database.ts';
import type { Scene } from './scene.ts';

function indexedSecrets({ locations }: Scene, sessionId: string): KnownSecrets {
  return peekAtIndex(locations.dataDir, (index) => savedSecrets(index, sessionId)) ?? new Map();
}

/** Takes out the secrets that another session had shown when its checkpoint was last made. */
export function savedHider(scene: Scene, sessionId: string): Hider {
  return createHider(indexedSecrets(scene, sessionId));
}

/** A hook has no time for the middle of its transcript, so the index stands in for that. */
export function ownHider(scene: Scene): Hider {
  const { sessionId, transcript } = scene;
  const inEnds = labelledSecrets([...(transcript?.head ?? []), ...(transcript?.tail ?? [])]);
  return createHider(new Map([...indexedSecrets(scene, sessionId), ...inEnds]));
}
