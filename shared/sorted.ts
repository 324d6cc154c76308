/** The index of the last item whose number is at most `limit`, in a list sorted by that number. -1 without one. */
export function lastAtOrBefore<Item>(items: readonly Item[], limit: number, numberOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = items[middle];
    if (item !== undefined && numberOf(item) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
