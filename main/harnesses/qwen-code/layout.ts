export const USAGE_PART = 'usage_record.jsonl';
export const AGENT_META_SUFFIX = '.meta.json';
