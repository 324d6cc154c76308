import { plainText } from './text.ts';

export function flat(text: string): string {
  return text.replace(/\s*[\n\u2028\u2029]\s*/g, ' ').trim();
}

function ticksAround(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function code(text: string): string {
  const content = flat(text);
  const ticks = ticksAround(content, 1);
  return ticks.length > 1 ? `${ticks} ${content} ${ticks}` : `${ticks}${content}${ticks}`;
}

export function fenced(text: string, language: string): string {
  const ticks = ticksAround(text, 3);
  return `${ticks}${language}\n${text.trimEnd()}\n${ticks}`;
}

/** Session text must not become markup: an image in it would be fetched by whatever shows the page. */
export function literal(text: string): string {
  return plainText(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&#]|^[-+]/g, '\\$&');
}
