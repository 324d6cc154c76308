/** A notes app that works offline, in React. */
import { barChartPng } from '../chart.ts';
import {
  ask,
  code,
  compact,
  create,
  delegate,
  edit,
  fail,
  type Project,
  plan,
  read,
  run,
  say,
  think,
} from '../story.ts';
import { vitestFail, vitestPass } from '../test-output.ts';

export const fieldnotes: Project = {
  name: 'fieldnotes',
  stories: [
    {
      title: 'Merge offline edits instead of overwriting',
      harness: 'claude-code',
      branch: 'feat/merge-on-sync',
      when: { minutesAgo: 260 },
      steps: [
        ask(
          'If I edit a note on two devices while offline, the later sync wins and the other edit is gone. Merge them. Never delete a local draft before the server confirms it.',
        ),
        read(
          'src/sync/push.ts',
          'export async function push(draft: Draft) {',
          '  await api.put(draft.id, draft.text);',
          '}',
        ),
        think('A three-way merge needs the common ancestor. The draft can carry the revision that it started from.'),
        plan(0, 'Merge against the base revision', 'Show conflicts in the editor'),
        edit(
          'src/sync/push.ts',
          '  await api.put(draft.id, draft.text);',
          '  const remote = await api.get(draft.id);\n  await api.put(draft.id, merge3(draft.base, draft.text, remote.text), remote.revision);',
        ),
        fail(
          'npm test -- sync',
          vitestFail(
            'test/sync.test.ts',
            'keeps both edits to one paragraph',
            'AssertionError: expected 1 conflict to be 0',
            14,
          ),
        ),
        edit('src/sync/merge3.ts', "text.split('\\n')", 'text.split(/(?<=[.!?\\n])/)'),
        run('npm test -- sync', vitestPass('test/sync.test.ts', 15)),
        plan(1, 'Merge against the base revision', 'Show conflicts in the editor'),
        say(
          'Edits now merge sentence by sentence, since a paragraph is a single line and merging by lines conflicted too often.',
          'Next step: show real conflicts in the editor.',
        ),
      ],
    },
    {
      title: 'Shrink the main bundle',
      harness: 'codex',
      branch: 'perf/bundle',
      when: { daysAgo: 2, hour: 11.5 },
      steps: [
        ask(
          'The bundle size per release, from CI. What happened in the last three?',
          barChartPng([182, 184, 185, 191, 190, 196, 199, 611, 615, 622], 250),
        ),
        run(
          'npx vite-bundle-visualizer --template list | head -3',
          'maplibre-gl   412 kB',
          'react-dom      58 kB',
          'src/editor     44 kB',
        ),
        edit(
          'src/note/Location.tsx',
          "import { MapView } from './MapView';",
          "const MapView = lazy(() => import('./MapView'));",
        ),
        run('npm run build', 'dist/index.js     209 kB', 'dist/MapView.js   413 kB'),
        say(
          'The map library was loaded on start-up. It now loads when a note with a location opens, and the main bundle is back to **209 kB**.',
        ),
      ],
    },
    {
      title: 'Keyboard access for the tag picker',
      harness: 'cursor',
      branch: 'a11y/tag-picker',
      when: { daysAgo: 6, hour: 13.2 },
      steps: [
        ask('The tag picker cannot be used without a mouse.'),
        edit(
          'src/tags/TagPicker.tsx',
          '<div className="tags" onClick={pick}>',
          '<ul role="listbox" tabIndex={0} aria-activedescendant={activeId} onKeyDown={move} onClick={pick}>',
        ),
        run('npm test -- tags', vitestPass('test/tags.test.tsx', 12)),
        say('It is a list box now: arrows move, Enter picks, and Escape gives the focus back to the note.'),
      ],
    },
    {
      title: 'Move storage from localStorage to IndexedDB',
      harness: 'claude-code',
      branch: 'feat/indexeddb',
      when: { daysAgo: 10, hour: 10.4 },
      steps: [
        ask(
          'Notes with photos hit the 5 MB limit. Move storage to IndexedDB. Do not edit src/legacy/import.ts. Always keep the old data until the copy is verified.',
        ),
        delegate(
          'List every use of localStorage, and what each one stores.',
          run('rg -c localStorage src', 'src/store/notes.ts:6', 'src/theme.ts:2'),
          say(
            '`src/store/notes.ts` stores the notes. `src/theme.ts` is read before the first paint and has to stay synchronous.',
          ),
        ),
        create(
          'src/store/migrate.ts',
          'export async function migrate(db: NotesDb) {',
          '  const notes = readOldNotes();',
          '  await db.putAll(notes);',
          '  if (await db.holdsAll(notes)) clearOldNotes();',
          '}',
        ),
        compact(
          'Notes are moving to IndexedDB; src/store/migrate.ts copies them. Always keep the old data until the copy is verified. The theme stays in localStorage.',
        ),
        edit(
          'src/store/notes.ts',
          'localStorage.setItem(note.id, JSON.stringify(note));',
          "await db.put('notes', note);",
        ),
        run('npm test -- store', vitestPass('test/store.test.ts', 21)),
        say('Notes move over on the first start, and the old copy goes only after each has been read back.'),
      ],
    },
    {
      title: 'Dark mode flashes white on load',
      harness: 'gemini-cli',
      branch: 'fix/theme-flash',
      when: { daysAgo: 16, hour: 17.1 },
      steps: [
        ask('In dark mode the page is white for a moment on every load.'),
        think('The theme is set in an effect, which runs after the first paint.'),
        edit('index.html', '<head>', '<head>\n  <script src="/theme.js"></script>'),
        create('public/theme.js', "document.documentElement.dataset.theme = localStorage.theme ?? 'system';"),
        say('A one-line blocking script now sets the theme before anything is painted.'),
      ],
    },
    {
      title: 'Search should ignore accents',
      harness: 'codex',
      branch: 'fix/search-accents',
      when: { daysAgo: 23, hour: 9.9 },
      steps: [
        ask('Searching for "cafe" does not find "café".'),
        edit('src/search/fold.ts', 'text.toLowerCase()', "text.normalize('NFD').replace(/\\p{M}/gu, '').toLowerCase()"),
        run('npm test -- search', vitestPass('test/search.test.ts', 16)),
        say('The notes and the query are both folded now:', code('ts', "fold('Café São Paulo'); // 'cafe sao paulo'")),
      ],
    },
    {
      title: 'Export a notebook as Markdown',
      harness: 'cline',
      branch: 'feat/export',
      when: { daysAgo: 31, hour: 14.7 },
      steps: [
        ask('Add an Export button that downloads a notebook as one Markdown file.'),
        create(
          'src/export/markdown.ts',
          'export const toMarkdown = (notes: Note[]) =>',
          "  notes.map((note) => '## ' + note.title + '\\n\\n' + note.text).join('\\n\\n');",
        ),
        edit(
          'src/notebook/Menu.tsx',
          '<Rename />',
          '<Rename />\n<Download name="notebook.md" text={() => toMarkdown(notes)} />',
        ),
        run('npm test -- export', vitestPass('test/export.test.ts', 4)),
        say('The notebook menu has **Export**. Photos are not included yet.'),
      ],
    },
    {
      title: 'Service worker serves a stale app',
      harness: 'claude-code',
      branch: 'fix/stale-shell',
      when: { daysAgo: 37, hour: 11.8 },
      steps: [
        ask('People are still on last month’s version until they clear their site data.'),
        read('src/sw.ts', "const CACHE = 'shell';", "self.addEventListener('fetch', cacheFirst(CACHE));"),
        edit('src/sw.ts', "const CACHE = 'shell';", "const CACHE = 'shell-' + BUILD_ID;"),
        say(
          'The worker’s bytes never changed, so browsers never replaced it. With the build id inside, each release installs a new worker and a new cache.',
        ),
      ],
    },
  ],
};
