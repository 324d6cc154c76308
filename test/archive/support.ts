import { deleteIndex } from '../../main/index/database.ts';
import { indexHome } from '../support/indexed.ts';

export async function archived(home, options) {
  const indexed = await indexHome(home, options);
  await indexed.archive();
  return indexed;
}

export async function rebuilt(home, { engine, dataDir }) {
  await engine.close();
  deleteIndex(dataDir);
  return indexHome(home, { dataDir });
}
