import { HARNESSES } from '../harnesses/registry.ts';

/** Writes a made-up history under `home`, in the harnesses' real formats. */
export async function writeDemo(home: string, now: number): Promise<void> {
  for (const [at, harness] of HARNESSES.entries()) {
    await (await harness.sampleWriter()).write(home, {
      id: `00000000-0000-4000-a000-${String(at).padStart(12, '0')}`,
      cwd: '/home/you/projects/notes',
      startedAt: now - 3_600_000 * (at + 1),
      steps: [
        { kind: 'prompt', text: 'Which test runner does this project use?' },
        { kind: 'reply', text: 'Vitest.' },
      ],
    });
  }
}
