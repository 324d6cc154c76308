import './app.css';
import { type ReactNode, useEffect } from 'react';
import type { Overview } from '../../shared/overview.ts';
import { useOverview } from '../api/overview.ts';
import { FirstRun } from '../archive/FirstRun.tsx';
import { Palette } from '../commands/Palette.tsx';
import { ShortcutHelp } from '../commands/ShortcutHelp.tsx';
import { SessionPane } from '../session/SessionPane.tsx';
import { ListPane } from '../sessions/ListPane.tsx';
import { Sidebar } from '../sidebar/Sidebar.tsx';
import { AddPath } from '../sources/AddPath.tsx';
import { Start } from '../start/Start.tsx';
import { Boundary } from '../ui/Boundary.tsx';
import { LateView } from '../ui/LateView.tsx';
import { Loaded } from '../ui/Placeholder.tsx';
import { Toasts } from '../ui/toast.tsx';
import { useAddress } from './address.ts';
import { useAppCommands } from './app-commands.ts';
import { PAGES } from './pages.ts';
import { focusView } from './paging.ts';
import { StatusBar } from './StatusBar.tsx';

export function App(): ReactNode {
  return <Loaded query={useOverview()}>{(overview) => <Frame overview={overview} />}</Loaded>;
}

function Frame({ overview }: { readonly overview: Overview }): ReactNode {
  useAppCommands();
  useEffect(() => {
    document.documentElement.dataset.theme = overview.theme;
  }, [overview.theme]);
  return (
    <div className="app">
      <button type="button" className="skip-link" onClick={focusView}>
        Skip to the open view
      </button>
      <Sidebar overview={overview} />
      <Content overview={overview} />
      <StatusBar overview={overview} />
      <Palette />
      <ShortcutHelp />
      <AddPath isDesktop={overview.isDesktop} />
      {overview.sessions > 0 && <FirstRun />}
      <Toasts />
    </div>
  );
}

function Content({ overview }: { readonly overview: Overview }): ReactNode {
  const [first, id, tab] = useAddress().path;
  const page = PAGES.find(({ path }) => path === first);
  if (page || overview.sessions === 0) {
    return (
      <main className="app-page">
        <Boundary key={first}>
          {page ? <LateView loader={page.loader} props={{}} /> : <Start overview={overview} />}
        </Boundary>
      </main>
    );
  }
  const selected = first === 'session' ? id : undefined;
  return (
    <>
      <ListPane overview={overview} selected={selected} tab={tab} />
      <main className="app-session">
        <Boundary key={selected}>
          <SessionPane id={selected} tab={tab} />
        </Boundary>
      </main>
    </>
  );
}
