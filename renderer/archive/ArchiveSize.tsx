import type { ReactNode } from 'react';
import { formatBytes } from '../../shared/format.ts';
import { href } from '../app/address.ts';
import { Badge } from '../ui/Badge.tsx';
import { useArchive } from './use-archive.ts';

export function ArchiveSize(): ReactNode {
  const status = useArchive().data;
  if (!status) return null;
  const isOn = status.settings.enabled && !status.offByEnvironment;
  const label = isOn ? `Archive ${formatBytes(status.bytes)}` : 'Archive off';
  return (
    <a href={href(['settings'])}>
      {isOn && status.overCap > 0 ? <Badge tone="amber">The archive is full</Badge> : label}
    </a>
  );
}
