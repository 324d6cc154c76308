import { api, unwrap } from '../api/client.ts';
import { act } from '../api/queries.ts';
import { href, navigate } from '../app/address.ts';

export async function splitSession(sessionId: string): Promise<void> {
  if (await act(unwrap(api['task-plans'].$post({ json: { sessionId } })))) navigate(href(['plans']));
}
