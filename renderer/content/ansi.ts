import Anser from 'anser';
import type { CSSProperties } from 'react';
import { plainText } from '../../shared/text.ts';
import { readable } from './readable.ts';

export interface StyledText {
  readonly text: string;
  readonly style?: CSSProperties;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character begins a colour sequence
const COLOUR_SEQUENCE = /(\u001b\[[\d;]*m)/;
/** Beyond this many, laying the pieces out would stall the page. */
const MAX_PIECES = 10_000;

/** A progress bar redraws its line after a carriage return. Only the last drawing is kept, with the colours set before it. */
function lastDrawing(line: string): string {
  const drawings = line.split('\r');
  const last = Math.max(
    0,
    drawings.findLastIndex((drawing) => plainText(drawing) !== ''),
  );
  const coloursOf = (drawing: string): string =>
    drawing
      .split(COLOUR_SEQUENCE)
      .filter((_piece, at) => at % 2 === 1)
      .join('');
  return drawings.map((drawing, at) => (at === last ? drawing : coloursOf(drawing))).join('');
}

function styleOf({ fg, bg, decorations }: Anser.AnserJsonEntry): CSSProperties | undefined {
  if (!fg && !bg && decorations.length === 0) return undefined;
  const quiet = decorations.includes('dim') ? 'var(--text-muted)' : undefined;
  return {
    color: fg ? readable(`rgb(${fg})`) : quiet,
    background: bg ? `rgb(from rgb(${bg}) r g b / 0.15)` : undefined,
    fontWeight: decorations.includes('bold') ? 600 : undefined,
    fontStyle: decorations.includes('italic') ? 'italic' : undefined,
    textDecoration: decorations.includes('underline') ? 'underline' : undefined,
  };
}

/** Terminal output as pieces of styled text. Every sequence but those for colours is dropped. */
export function styledPieces(output: string): StyledText[] {
  const drawn = output.includes('\r') ? output.split('\n').map(lastDrawing).join('\n') : output;
  const pieces = drawn.trimEnd().split(COLOUR_SEQUENCE);
  if (pieces.length > 2 * MAX_PIECES) return [{ text: plainText(drawn) }];
  const colouredOnly = pieces.map((piece, at) => (at % 2 === 1 ? piece : plainText(piece))).join('');
  return Anser.ansiToJson(colouredOnly, { remove_empty: true }).map((entry) => ({
    text: entry.content,
    style: styleOf(entry),
  }));
}
