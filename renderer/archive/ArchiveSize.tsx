import type { ReactNode } from 'react';
import { formatBytes } from '../../shared/format.ts';
import { href } from '../app/address.ts';
import { Badge } from '../ui/Badge.tsx';
import { useArchive } from './use-archive.ts';

export function ArchiveSize(): ReactNode {
  const status = useArchive().data;
  if (!status) return null;
  const isOn = status.settings.enabled && !status.offByEnvironment;
  const warning =
    status.damaged.length > 0 ? 'An archive was damaged' : isOn && status.overCap > 0 && 'The archive is full';
  const isUndecided = status.settings.enabled === null && !status.offByEnvironment;
  const label = `Archive ${isOn ? formatBytes(status.bytes) : isUndecided ? 'not set up' : 'off'}`;
  return <a href={href(['settings'])}>{warning ? <Badge tone="amber">{warning}</Badge> : label}</a>;
}
