import { type ReactNode, useMemo } from 'react';
import type { Session } from '../../shared/sessions.ts';
import { Loaded } from '../ui/Placeholder.tsx';
import { type Outlined, useOutline } from './queries.ts';

interface Props {
  readonly session: Session;
  readonly children: (source: Outlined) => ReactNode;
}

export function WithOutline({ session, children }: Props): ReactNode {
  const query = useOutline(session.id);
  const source = useMemo(() => query.data && { session, outline: query.data }, [session, query.data]);
  return <Loaded query={query}>{() => source && children(source)}</Loaded>;
}
