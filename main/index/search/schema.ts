/**
 * An entry's id holds its session, its event and whether that is conversation, so that a query can group and rank
 * matches without reading a table, and a session's entries are one range.
 */
const SESSION_SPAN = 2 ** 26;

export const SEARCH_SCHEMA = `
-- Words only: the text stays in the blocks. The bulk is in the first column, whose entries are the smallest.
CREATE VIRTUAL TABLE search USING fts5 (body, lead, file, content = '', contentless_delete = 1, tokenize = 'ascii');
INSERT INTO search (search, rank) VALUES ('hashsize', 67108864), ('automerge', 8);
CREATE TRIGGER unsearch AFTER DELETE ON sessions BEGIN
  DELETE FROM search WHERE rowid >= old.n * ${SESSION_SPAN} AND rowid < (old.n + 1) * ${SESSION_SPAN};
END;
CREATE INDEX sessions_to_search ON sessions (updated_at) WHERE listed AND searched_revision < revision;
`;

export function entryId(session: number, seq: number, isConversation: boolean): number {
  return session * SESSION_SPAN + seq * 2 + (isConversation ? 0 : 1);
}

export function sessionOfEntry(id: number): number {
  return Math.floor(id / SESSION_SPAN);
}

export function seqOfEntry(id: number): number {
  return Math.floor((id % SESSION_SPAN) / 2);
}

export function isConversationEntry(id: number): boolean {
  return id % 2 === 0;
}
