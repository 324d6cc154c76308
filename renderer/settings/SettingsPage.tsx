import type { ReactNode } from 'react';
import { ArchiveSettings } from '../archive/ArchiveSettings.tsx';
import { McpSettings } from '../integrations/McpSettings.tsx';
import { ServiceSettings } from '../integrations/ServiceSettings.tsx';
import { HandoffSettings } from '../work/HandoffSettings.tsx';
import { General } from './General.tsx';
import { Prices } from './Prices.tsx';

export function SettingsPage(): ReactNode {
  return (
    <div className="scroller">
      <div className="page-column stack">
        <h1 className="page-title">Settings</h1>
        <General />
        <ArchiveSettings />
        <HandoffSettings />
        <ServiceSettings />
        <McpSettings />
        <Prices />
      </div>
    </div>
  );
}
