export const STATE_FOLDER = 'session-state';
/** Whole documents, from the earliest releases. */
export const HISTORY_FOLDER = 'history-session-state';
/** The index of all sessions, which alone keeps rewound turns. */
export const STORE_DATABASE = 'session-store.db';

export const LOG_FILE = 'events.jsonl';
export const WORKSPACE_FILE = 'workspace.yaml';
/** A session's own database, where the agent keeps its todos. */
export const SESSION_DATABASE = 'session.db';
