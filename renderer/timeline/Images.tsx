import { type ReactNode, useState } from 'react';
import { isRasterImage } from '../../shared/timeline.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { inOrder } from '../ui/in-order.ts';
import { type EventProps, eventApi, eventParam } from './queries.ts';

export function Images({ source, event }: EventProps): ReactNode {
  if (event.images.length === 0) return null;
  const draw = (mediaType: string, index: number): ReactNode => {
    if (!isRasterImage(mediaType))
      return <p className="timeline-no-image">An image of type {mediaType} is not shown</p>;
    const param = { ...eventParam(source, event.seq), index: String(index) };
    return <Thumbnail address={eventApi.images[':index'].$url({ param }).href} number={index + 1} />;
  };
  return <div className="timeline-images">{inOrder(event.images.map(draw))}</div>;
}

function Thumbnail({ address, number }: { readonly address: string; readonly number: number }): ReactNode {
  const [state, setState] = useState<'small' | 'large' | 'failed'>('small');
  if (state === 'failed')
    return <p className="timeline-no-image">Image {number} could not be read from the session’s file</p>;
  return (
    <>
      <button
        type="button"
        className="timeline-thumbnail"
        aria-label={`Enlarge image ${number}`}
        onClick={() => setState('large')}
      >
        <img src={address} alt="" decoding="async" onError={() => setState('failed')} />
      </button>
      {state === 'large' && (
        <Dialog title={`Image ${number}`} wide onClose={() => setState('small')}>
          <img className="timeline-large-image" src={address} alt="As stored in the session" />
          <div className="dialog-actions">
            <Button onClick={() => setState('small')}>Close</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
