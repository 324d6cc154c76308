import { type ReactNode, useState } from 'react';
import { changeParams } from '../app/address.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { LAST_DAY } from './dates.ts';

interface Props {
  readonly since: string;
  readonly until: string;
  readonly onClose: () => void;
}

export function DatesDialog({ since, until, onClose }: Props): ReactNode {
  const [first, setFirst] = useState(since);
  return (
    <Dialog title="Sessions active between" onClose={onClose}>
      <form
        className="row"
        action={(form) => {
          changeParams({ since: first, until: String(form.get('until')) });
          onClose();
        }}
      >
        <input
          className="field"
          type="date"
          aria-label="First day"
          max={LAST_DAY}
          defaultValue={since}
          onChange={({ target }) => setFirst(target.value)}
        />
        and
        <input
          className="field"
          type="date"
          name="until"
          aria-label="Last day"
          min={first}
          max={LAST_DAY}
          defaultValue={until}
        />
        <Button look="primary" type="submit" className="push-right">
          Apply
        </Button>
      </form>
    </Dialog>
  );
}
