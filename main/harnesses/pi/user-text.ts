import type { Injected, UserText } from './entry.ts';

const OPENING = /^<(skill|file) name="([^"\n]*)"[^>\n]*>/;

/** A skill command and `@file` arguments are expanded in front of what was typed. */
export function withoutExpansions(text: string): UserText {
  const injected: Injected[] = [];
  let typed = text;
  for (;;) {
    const [opening, tag, name] = OPENING.exec(typed) ?? [];
    if (!opening) break;
    // A file may mention the closing tag. The real one ends a line.
    const closing = new RegExp(`</${tag}>(?:\\n+|$)`).exec(typed);
    if (!closing) break;
    const label = `${tag === 'skill' ? 'Skill' : 'File'} ${name}`;
    injected.push({ label, text: typed.slice(opening.length, closing.index).trim() });
    typed = typed.slice(closing.index + closing[0].length);
  }
  return { typed, injected };
}
