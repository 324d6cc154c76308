import { Component, type ReactNode } from 'react';
import { Failure } from './Placeholder.tsx';

/** A view that throws takes only its own place. */
export class Boundary extends Component<{ readonly children: ReactNode }, { readonly error: unknown }> {
  override state = { error: undefined };

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error) return <Failure error={this.state.error} retry={() => this.setState({ error: undefined })} />;
    return this.props.children;
  }
}
