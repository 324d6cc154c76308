import type { ComponentProps, ReactNode } from 'react';

interface Props extends ComponentProps<'button'> {
  readonly look?: 'primary' | 'quiet' | 'danger';
  readonly small?: boolean;
}

export function Button({ look, small, className = '', ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-look={look}
      data-small={small || undefined}
      {...rest}
    />
  );
}
