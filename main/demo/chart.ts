import { crc32, deflateSync } from 'node:zlib';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const HEIGHT = 160;
const MARGIN = 16;
const BAR_PITCH = 20;
const BAR_WIDTH = 14;
const GRID_PITCH = 32;
const PALETTE = { paper: 'f8f9fb', grid: 'dfe3ea', bar: '6c8ee8', peak: 'e0604e' };
const [PAPER, GRID, BAR, PEAK] = [0, 1, 2, 3];

/** A bar chart as a base64 PNG, standing in for a pasted screenshot. Values above `limit` are red. */
export function barChartPng(values: readonly number[], limit: number): string {
  const width = 2 * MARGIN + values.length * BAR_PITCH;
  const scale = (HEIGHT - 2 * MARGIN) / Math.max(...values);
  const colourAt = (x: number, y: number): number => {
    const value = values[Math.floor((x - MARGIN) / BAR_PITCH)];
    const rise = HEIGHT - MARGIN - y;
    if (value === undefined || rise < 0) return PAPER;
    if ((x - MARGIN) % BAR_PITCH < BAR_WIDTH && rise <= value * scale) return value > limit ? PEAK : BAR;
    return rise % GRID_PITCH === 0 ? GRID : PAPER;
  };
  // Each row opens with the byte that says "not filtered".
  const rows = Array.from({ length: HEIGHT }, (_, y) => [
    0,
    ...Array.from({ length: width }, (_, x) => colourAt(x, y)),
  ]);
  const eightBitPalette = Buffer.from([8, 3, 0, 0, 0]);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([uint32(width), uint32(HEIGHT), eightBitPalette])),
    chunk('PLTE', Buffer.from(Object.values(PALETTE).join(''), 'hex')),
    chunk('IDAT', deflateSync(Buffer.from(rows.flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]).toString('base64');
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
