const SCROLLING_KEYS = new Set([' ', 'PageDown', 'PageUp', 'ArrowDown', 'ArrowUp']);

let lastClicked: Node | undefined;

function scrollsDownwards(element: Element): boolean {
  return element.scrollHeight > element.clientHeight && getComputedStyle(element).overflowY === 'auto';
}

/** Gives the focus to what scrolls in the open view: the innermost part that was clicked, or else the first. */
export function focusView(): void {
  const view = document.querySelector('main');
  const scrollers = [...(view?.querySelectorAll<HTMLElement>('*') ?? [])].filter(scrollsDownwards);
  const target = scrollers.findLast((each) => each.contains(lastClicked ?? null)) ?? scrollers[0] ?? view;
  if (target && !target.hasAttribute('tabindex')) {
    target.tabIndex = -1;
    target.addEventListener('blur', () => target.removeAttribute('tabindex'), { once: true });
  }
  target?.focus({ preventScroll: true });
}

function onKey({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
  if (!SCROLLING_KEYS.has(key) || ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
  if (target.matches(key === ' ' ? 'body, main, .session-row-title' : 'body, main')) focusView();
}

/** With nothing in focus, the browser would scroll the page, which is fixed. On a link, Space would scroll the list. */
export function passScrollingToView(): void {
  addEventListener('keydown', onKey);
  addEventListener('pointerdown', ({ target }) => {
    lastClicked = target instanceof Node ? target : undefined;
  });
}
