import * as z from 'zod';
import { plural } from '../../shared/format.ts';
import type { Session } from '../../shared/sessions.ts';
import { findHarness } from '../harnesses/registry.ts';
import { cleanLine } from './answer.ts';

export const sessionName = z.string().min(1).max(200);

/** "3f2a… · Fix the tax · Codex · 2026-01-24 20:08 UTC · 212 events". */
export function sessionLine(session: Session, withProject = false): string {
  return [
    session.id,
    cleanLine(session.title, 100),
    findHarness(session.harness)?.name ?? session.harness,
    withProject && session.project && cleanLine(session.project, 200),
    session.updatedAt && `${session.updatedAt.slice(0, 16).replace('T', ' ')} UTC`,
    plural(session.events, 'event'),
    session.compactions > 0 && plural(session.compactions, 'compaction'),
    session.copyEndsEarly && 'from a copy that ends early',
    session.rateLimit && 'stopped on a rate limit',
  ]
    .filter(Boolean)
    .join(' · ');
}
