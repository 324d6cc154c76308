import { useQuery } from '@tanstack/react-query';
import { createElement, type ReactNode } from 'react';
import { inOrder } from '../ui/in-order.ts';
import type { Language } from './grammars.ts';
import type { HighlightReply, HighlightRequest, Token } from './highlight-worker.ts';

type Lines = HighlightReply['lines'];

const MAX_CHARACTERS = 60_000;

const waiting = new Map<number, (lines: Lines) => void>();
let worker: Worker | undefined;
let lastId = 0;
let turn: Promise<unknown> = Promise.resolve();

/** A grammar can take half a second to compile, which on the page's thread would stop the scrolling. */
function startWorker(): Worker {
  const started = new Worker(new URL('./highlight-worker.ts', import.meta.url), { type: 'module' });
  started.addEventListener('message', ({ data }: MessageEvent<HighlightReply>) => {
    waiting.get(data.id)?.(data.lines);
    waiting.delete(data.id);
  });
  started.addEventListener('error', () => {
    for (const resolve of waiting.values()) resolve(null);
    waiting.clear();
    started.terminate();
    worker = undefined;
  });
  return started;
}

function ask(code: string, language: Language): Promise<Lines> {
  return new Promise((resolve) => {
    worker ??= startWorker();
    waiting.set(++lastId, resolve);
    worker.postMessage({ id: lastId, code, language } satisfies HighlightRequest);
  });
}

/** One at a time, so that code which has scrolled away by its turn is skipped. */
function highlight(code: string, language: Language, signal: AbortSignal): Promise<Lines> {
  const lines = turn.then(() => (signal.aborted ? null : ask(code, language)));
  turn = lines;
  return lines;
}

/** The coloured pieces of each line. Null until they are ready, and for code that stays plain. */
export function useHighlight(code: string, language: Language | undefined): Lines {
  const isWanted = language !== undefined && code !== '' && code.length <= MAX_CHARACTERS;
  const { data } = useQuery({
    queryKey: ['highlight', language, isWanted && code],
    queryFn: ({ signal }) => (isWanted ? highlight(code, language, signal) : null),
    staleTime: 'static',
    placeholderData: null,
    structuralSharing: false,
    gcTime: 60_000,
  });
  return data ?? null;
}

export function coloured(tokens: readonly Token[]): ReactNode {
  return inOrder(tokens.map(({ text, color }) => createElement('span', { style: { color } }, text)));
}
