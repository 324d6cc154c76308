import { Hono } from 'hono';
import type { ApiEnv } from './environment.ts';
import { archiveRoutes } from './routes/archive.ts';
import { batonRoutes } from './routes/baton.ts';
import { compactionRoutes } from './routes/compactions.ts';
import { eventRoutes } from './routes/events.ts';
import { exportRoutes } from './routes/export.ts';
import { fileRoutes } from './routes/files.ts';
import { handoffRoutes } from './routes/handoff.ts';
import { integrationRoutes } from './routes/integrations.ts';
import { overviewRoutes } from './routes/overview.ts';
import { searchRoutes } from './routes/search.ts';
import { sessionRoutes } from './routes/sessions.ts';
import { sourceRoutes } from './routes/sources.ts';
import { statusRoutes } from './routes/status.ts';
import { storeRoutes } from './routes/store.ts';
import { taskPlanRoutes } from './routes/task-plans.ts';
import { usageRoutes } from './routes/usage.ts';

export const routes = new Hono<ApiEnv>()
  .route('/', statusRoutes)
  .route('/', overviewRoutes)
  .route('/', sourceRoutes)
  .route('/', archiveRoutes)
  .route('/', sessionRoutes)
  .route('/', searchRoutes)
  .route('/', batonRoutes)
  .route('/', handoffRoutes)
  .route('/', fileRoutes)
  .route('/', exportRoutes)
  .route('/', compactionRoutes)
  .route('/', taskPlanRoutes)
  .route('/', integrationRoutes)
  .route('/', usageRoutes)
  .route('/', storeRoutes)
  .route('/', eventRoutes);

/** The window imports this type and nothing else of `main/`. */
export type Api = typeof routes;
