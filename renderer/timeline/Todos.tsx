import { Circle, CircleCheck, CircleDot, CircleX, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Todo } from '../../shared/events.ts';
import { plainText } from '../../shared/text.ts';
import { inOrder } from '../ui/in-order.ts';

const MARKS: Record<Todo['status'], readonly [label: string, Icon: LucideIcon]> = {
  pending: ['To do', Circle],
  in_progress: ['In progress', CircleDot],
  completed: ['Done', CircleCheck],
  cancelled: ['Cancelled', CircleX],
};

function drawTodo({ text, status }: Todo): ReactNode {
  const [label, Icon] = MARKS[status];
  return (
    <li data-status={status}>
      <Icon role="img" aria-label={label} />
      {plainText(text)}
    </li>
  );
}

export function Todos({ todos }: { readonly todos: readonly Todo[] }): ReactNode {
  return todos.length > 0 && <ul className="timeline-todos">{inOrder(todos.map(drawTodo))}</ul>;
}
