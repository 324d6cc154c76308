/** Keeps the hue of a colour that was picked for some other background, and makes it readable on all of ours. */
export function readable(light: string, dark = light): string {
  const bounded = (colour: string, lightness: string): string => `oklch(from ${colour} ${lightness} min(c, 0.16) h)`;
  return `light-dark(${bounded(light, 'min(l, 0.46)')}, ${bounded(dark, 'max(l, 0.77)')})`;
}
