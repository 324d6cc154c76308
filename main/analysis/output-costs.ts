import type { SessionEvent } from '../../shared/events.ts';
import type { ListedRequest, OutputShare } from '../../shared/session-usage.ts';
import { oneLine, relativeTo } from '../../shared/text.ts';
import { contextSize } from '../../shared/usage.ts';
import type { Pricer } from './prices.ts';

const COSTLIEST = 5;
const BYTES_PER_TOKEN = 4;

interface Sending {
  readonly events: Iterable<SessionEvent>;
  readonly requests: readonly ListedRequest[];
  readonly cwd: string | null;
}

/** Running sums over the requests so far, so that any span of them is one subtraction. */
interface Meter {
  readonly requests: number;
  readonly priced: number;
  readonly dollarsPerToken: number;
}

/** The tool outputs that cost most: each one's size, at the mean rate of every later request that carried it. */
export function costliestOutputs({ events, requests, cwd }: Sending, pricer: Pricer): OutputShare[] {
  const pending = requests.filter(({ scope }) => !scope).reverse();
  let meter: Meter = { requests: 0, priced: 0, dollarsPerToken: 0 };
  let inContext: { output: Omit<OutputShare, 'timesSent' | 'costUsd'>; from: Meter }[] = [];
  const shares: OutputShare[] = [];
  const sendBefore = (seq: number): void => {
    for (let next = pending.at(-1); next && next.seq < seq; next = pending.at(-1)) {
      meter = afterSending(meter, next, pricer);
      pending.pop();
    }
  };
  const clearContext = (): void => {
    for (const { output, from } of inContext) {
      const costUsd =
        meter.priced > from.priced ? output.tokens * (meter.dollarsPerToken - from.dollarsPerToken) : null;
      shares.push({ ...output, timesSent: meter.requests - from.requests, costUsd });
    }
    inContext = [];
  };
  for (const event of events) {
    if (event.kind === 'compaction') {
      sendBefore(event.seq);
      clearContext();
    }
    if (event.kind !== 'tool' || event.abandoned) continue;
    // The request that is stated at a call is the one that asked for it.
    sendBefore(event.seq + 1);
    const { name, command, path, subject } = event.tool;
    const about = oneLine(command ?? (path ? relativeTo(cwd, path) : (subject ?? '')), 120);
    const tokens = Math.ceil(Buffer.byteLength(event.text) / BYTES_PER_TOKEN);
    inContext.push({ output: { seq: event.seq, tool: name, subject: about, tokens }, from: meter });
  }
  sendBefore(Number.POSITIVE_INFINITY);
  clearContext();
  return shares
    .filter(({ tokens, timesSent }) => tokens * timesSent > 0)
    .sort((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0) || b.tokens * b.timesSent - a.tokens * a.timesSent)
    .slice(0, COSTLIEST);
}

function afterSending(meter: Meter, request: ListedRequest, pricer: Pricer): Meter {
  const sent = contextSize(request);
  const cost = sent > 0 ? pricer.cost({ ...request, output: 0 }) : null;
  return {
    requests: meter.requests + 1,
    priced: meter.priced + (cost === null ? 0 : 1),
    dollarsPerToken: meter.dollarsPerToken + (cost === null ? 0 : cost / sent),
  };
}
