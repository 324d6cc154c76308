import { type ClientResponse, hc } from 'hono/client';
import type { Api } from '../../main/api/routes.ts';
import { NotFoundError } from '../../shared/errors.ts';
import { asObject, asString } from '../../shared/json.ts';

/** Relative to the page, which `serve` puts under a token. */
export const API_URL = new URL('api', document.baseURI).href;

export const api = hc<Api>(API_URL);

const UNAUTHORISED = 401;
const NOT_FOUND = 404;

/** Each start of `serve` has a token of its own. */
export class OutdatedAddress extends Error {
  constructor() {
    super('Carryover was started again. Open the new address that it printed.');
  }
}

/** The answer to a call, or its refusal as an error that a person can read. */
export async function answered<Answer extends ClientResponse<unknown, number, string>>(
  call: Promise<Answer>,
): Promise<Answer> {
  const response = await call.catch((cause: unknown) => {
    throw new Error('Carryover is not answering. Is it still running?', { cause });
  });
  if (response.ok) return response;
  if (response.status === UNAUTHORISED) throw new OutdatedAddress();
  const body: unknown = await response.json().catch(() => undefined);
  const message = asString(asObject(body).error) ?? `The request failed with status ${response.status}.`;
  throw response.status === NOT_FOUND ? new NotFoundError(message) : new Error(message);
}

export async function unwrap<Data>(call: Promise<ClientResponse<Data, number, 'json'>>): Promise<Data> {
  return (await (await answered(call)).json()) as Data;
}
