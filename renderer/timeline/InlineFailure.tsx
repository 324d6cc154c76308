import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';

/** A failed fetch, in the space of one row. Nothing when the query has not failed. */
export function InlineFailure({ query }: { readonly query: UseQueryResult<unknown> }): ReactNode {
  if (!query.error) return null;
  return (
    <div className="banner" data-tone="red" role="alert">
      {query.error.message}
      <Button small className="push-right" onClick={() => void query.refetch()}>
        Try again
      </Button>
    </div>
  );
}
