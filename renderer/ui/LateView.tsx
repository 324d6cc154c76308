import { type ReactNode, useEffect, useState } from 'react';
import { Loading } from './Placeholder.tsx';

type View<Props> = (props: Props) => ReactNode;

/** Fetches a view's code when it is first needed. */
export class ViewLoader<Props> {
  view: View<Props> | undefined;
  private readonly fetch: () => Promise<View<Props>>;

  constructor(fetch: () => Promise<View<Props>>) {
    this.fetch = fetch;
  }

  async load(): Promise<void> {
    this.view = await this.fetch().catch((cause: unknown) => {
      // The browser's own words would show the address, and with it the token.
      throw new Error('Its code could not be loaded. Is Carryover still running?', { cause });
    });
  }
}

interface LateProps<Props> {
  readonly loader: ViewLoader<Props>;
  readonly props: Props;
}

/** React's own `lazy` keeps its fallback up for 300 ms, however soon the code is there. A `Boundary` shows a failure. */
export function LateView<Props extends object>({ loader, props }: LateProps<Props>): ReactNode {
  const [outcome, setOutcome] = useState<{ readonly error?: unknown }>();
  const { view: Loaded } = loader;
  useEffect(() => {
    if (Loaded) return;
    loader.load().then(
      () => setOutcome({}),
      (error: unknown) => setOutcome({ error }),
    );
  }, [loader, Loaded]);
  if (outcome?.error) throw outcome.error;
  return Loaded ? <Loaded {...props} /> : <Loading />;
}
