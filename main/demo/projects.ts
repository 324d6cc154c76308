import { fieldnotes } from './stories/fieldnotes.ts';
import { platform } from './stories/platform.ts';
import { relay } from './stories/relay.ts';
import { stash } from './stories/stash.ts';
import { tidegauge } from './stories/tidegauge.ts';
import type { Project } from './story.ts';

export const PROJECTS: readonly Project[] = [relay, fieldnotes, tidegauge, stash, platform];
