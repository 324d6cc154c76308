import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rectangle } from 'electron';
import * as z from 'zod';
import { replacePrivateFile } from '../user/data-folder.ts';

const DEFAULT_SIZE = { width: 1440, height: 900, maximized: false };
/** Enough of the title bar to drag the window by. */
const GRIP = 80;

const placementSchema = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() });

export type Placement = Partial<Rectangle> & { readonly maximized: boolean };

function placementPath(dataDir: string): string {
  return join(dataDir, 'window.json');
}

/** Where the window last was, unless that was on a screen that is gone. */
export function restorePlacement(dataDir: string, screens: readonly Rectangle[]): Placement {
  try {
    const { x, y, ...size } = placementSchema.parse(JSON.parse(readFileSync(placementPath(dataDir), 'utf8')));
    const isReachable = screens.some(
      (screen) =>
        x + size.width >= screen.x + GRIP &&
        x <= screen.x + screen.width - GRIP &&
        y >= screen.y - GRIP / 4 &&
        y <= screen.y + screen.height - GRIP,
    );
    return isReachable ? { x, y, ...size } : size;
  } catch {
    return DEFAULT_SIZE;
  }
}

export function savePlacement(dataDir: string, placement: Placement): void {
  try {
    replacePrivateFile(placementPath(dataDir), JSON.stringify(placement));
  } catch {
    // A full disk is no reason to keep a window from closing.
  }
}
