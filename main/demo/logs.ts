/** Long tool output, which is most of any real session. */

const ENDPOINTS = ['hooks.larkspur.example', 'api.tinderbox.example', 'events.oakline.example'];
const OUTAGE_START = Date.UTC(2026, 0, 1, 2, 14);

/** Deliveries that failed together, and come back together every minute. */
export function retryLog(waves: number, deliveries: number): string[] {
  return Array.from({ length: waves * deliveries }, (_, line) => {
    const [wave, delivery] = [Math.floor(line / deliveries), line % deliveries];
    const clock = new Date(OUTAGE_START + wave * 60_000 + delivery * 7).toISOString().slice(11, 23);
    const endpoint = ENDPOINTS[delivery % ENDPOINTS.length];
    return `${clock} WARN delivery=${48_210 + delivery} endpoint=${endpoint} status=503 attempt=${wave + 1} retry_in=60s`;
  });
}

/** A line for each second of a load test: an outage, then a backlog that drains at no more than `peakRate`. */
export function loadProgress(deliveries: number, outageSeconds: number, peakRate: number): string[] {
  const lines: string[] = [];
  for (let second = 1, waiting = deliveries; waiting > 0; second++) {
    const sent = Math.min(waiting, peakRate - ((second * 7) % 13));
    const isDown = second <= outageSeconds;
    if (!isDown) waiting -= sent;
    lines.push(
      `${String(second).padStart(4)}s  receiver ${isDown ? 'down' : 'up  '}  sent ${sent}/s  waiting ${waiting}`,
    );
  }
  return lines;
}
