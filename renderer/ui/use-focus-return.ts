import { useEffect, useState } from 'react';

/** A menu's item is gone once it is chosen, so the menu's button stands for it. */
function focusedControl(): Element | null {
  const button = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return button ? document.getElementById(button) : document.activeElement;
}

/** Hands the focus back when a dialog goes. Radix does so only to a trigger of its own, and ours have none. */
export function useFocusReturn(): void {
  const [opener] = useState(focusedControl);
  useEffect(() => {
    const giveBack = (): void => {
      if (document.activeElement === document.body && opener instanceof HTMLElement)
        opener.focus({ preventScroll: true });
    };
    return () => void setTimeout(giveBack);
  }, [opener]);
}
