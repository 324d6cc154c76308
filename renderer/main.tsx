import './styles/tokens.css';
import './styles/base.css';
import './ui/ui.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/queries.ts';
import { followStatus } from './api/status.ts';
import { App } from './app/App.tsx';
import { followAddress } from './app/address.ts';
import { passScrollingToView } from './app/paging.ts';
import { prefetchSession } from './session/SessionPane.tsx';
import { TABS } from './session/tabs.ts';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no root element');

void followStatus();
followAddress(prefetchSession);
passScrollingToView();
// Nearly every visit opens a timeline. Should this fail, the tab tries again and says why.
TABS[0]?.loader.load().catch(() => {});
createRoot(root).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
