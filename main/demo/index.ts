import { SampleKit } from '../harnesses/common/sample-kit.ts';
import type { Harness } from '../harnesses/harness.ts';
import { findHarness, harnessNamed } from '../harnesses/registry.ts';
import { PROJECTS } from './projects.ts';
import type { Story } from './story.ts';

const CODE_FOLDER = '/home/dev/code';
const STAND_IN = 'codex';
const MINUTE = 60_000;

/** Writes a made-up history, in the harnesses' own formats, into an empty `home`. It ends shortly before `now`. */
export async function writeDemo(home: string, now: number): Promise<void> {
  for (const project of PROJECTS) {
    for (const story of project.stories) {
      const { title, branch, model, steps, worktree } = story;
      const startedAt = startOf(story, now);
      const harness = harnessFor(story);
      const writer = await harness.sampleWriter();
      await writer.write(home, {
        // From the title alone, so that a session keeps its address whenever the demo is written.
        id: new SampleKit({ id: title, startedAt }).uuid(),
        cwd: `${CODE_FOLDER}/${project.name}${worktree ? `/.claude/worktrees/${worktree}` : ''}`,
        model: harness.id === story.harness ? model : undefined,
        title,
        branch,
        startedAt,
        steps,
      });
    }
  }
}

function harnessFor(story: Story): Harness {
  return findHarness(story.harness) ?? harnessNamed(STAND_IN);
}

function startOf({ when }: Story, now: number): number {
  if ('minutesAgo' in when) return now - when.minutesAgo * MINUTE;
  const date = new Date(now);
  date.setDate(date.getDate() - when.daysAgo);
  return date.setHours(0, Math.round(when.hour * 60), 0, 0);
}
