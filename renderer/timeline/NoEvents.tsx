import { MessageSquareDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../ui/Placeholder.tsx';

export function NoEvents(): ReactNode {
  return (
    <Empty icon={MessageSquareDashed} title="No conversation is stored">
      This session holds token counts but no messages. Any that its harness writes will appear here.
    </Empty>
  );
}
