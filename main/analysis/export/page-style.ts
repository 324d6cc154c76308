/** The window's look in plain media queries, since an exported page may be opened in an old browser. */
export const PAGE_STYLE = `
:root { color-scheme: light dark; --page: #fff; --sunken: #f6f6f4; --border: #e4e4e0; --text: #1c1c1a;
  --muted: #63635d; --accent: #edeffd; --red: #b3261e; --red-soft: #fdeeed; --green-soft: #e8f6ed; --amber: #875600; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #19191c; --sunken: #121214; --border: #2e2e33; --text: #ececea; --muted: #a0a09b;
    --accent: #212540; --red: #ff8f85; --red-soft: #391d1b; --green-soft: #15291e; --amber: #e8b650; }
}
* { box-sizing: border-box; }
body { max-width: 900px; margin: 0 auto; padding: 36px 24px 72px; background: var(--page); color: var(--text);
  font: 14.5px/1.55 Inter, -apple-system, "Segoe UI", system-ui, sans-serif; overflow-wrap: anywhere; }
header { margin-bottom: 24px; padding-bottom: 16px; border-bottom: 1px solid var(--border); }
header p, .label { margin: 0; }
.title { margin: 0 0 6px; font-size: 21px; }
.muted, .name { color: var(--muted); font-size: 12.5px; }
code, pre { font: 12.5px/1.55 "JetBrains Mono", ui-monospace, "SF Mono", Consolas, monospace;
  font-variant-ligatures: none; }
pre { margin: 6px 0; padding: 6px 10px; border: 1px solid var(--border); border-radius: 6px;
  background: var(--sunken); white-space: pre-wrap; tab-size: 4; }
img { display: block; max-width: 100%; margin: 8px 0; border-radius: 6px; }
article { margin: 16px 0; }
.prompt { margin-top: 28px; padding: 10px 14px; border-radius: 10px; background: var(--accent); }
.typed { white-space: pre-wrap; }
.label > * { margin-right: 6px; }
.name { font-weight: 600; }
summary { padding: 3px 6px; border-radius: 6px; cursor: pointer; }
summary::marker { color: var(--muted); font-size: 11px; }
summary:hover { background: var(--sunken); }
details > :not(summary) { margin-left: 20px; }
details > p { margin-block: 4px 0; }
.failure { padding: 1px 8px; border-radius: 9px; background: var(--red-soft); color: var(--red); font-size: 12px;
  white-space: nowrap; }
.compaction { margin: 20px 0; padding: 6px 8px; border: 1px dashed var(--amber); border-radius: 10px; }
.abandoned { padding-left: 12px; border-left: 3px dotted var(--muted); }
.diff { padding: 0; overflow: hidden; background: none; }
.diff + .box { padding: 0; border: 0; background: none; color: var(--muted); font-size: 11.5px; }
.diff > span { display: block; padding: 0 10px; }
.added { background: var(--green-soft); }
.removed { background: var(--red-soft); }
.gap { background: var(--sunken); }
.prose > * { margin-block: 2px 10px; }
.prose :is(h1, h2, h3, h4, h5, h6) { margin-top: 14px; font-size: 15px; }
.prose :not(pre) > code { padding: 1px 4px; border-radius: 4px; background: var(--sunken); }
.prose blockquote { margin-inline: 0; padding-left: 12px; border-left: 3px solid var(--border); }
table { border-collapse: collapse; }
th, td { padding: 4px 10px; border: 1px solid var(--border); text-align: left; }
`;
