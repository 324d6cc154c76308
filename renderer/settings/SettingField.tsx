import './settings.css';
import { type ReactNode, useState } from 'react';
import { toastFailure } from '../ui/toast.tsx';

interface Props<Value> {
  readonly label: string;
  readonly value: Value;
  /** What an empty field stands for. */
  readonly placeholder?: string;
  /** Undefined for a text that is no value. */
  readonly parse: (typed: string) => Value | undefined;
  /** Said when `parse` refuses. */
  readonly expected: string;
  readonly onChange: (value: Value) => Promise<unknown>;
}

export function positiveNumber(typed: string): number | undefined {
  const number = Number(typed);
  return number > 0 && Number.isFinite(number) ? number : undefined;
}

/** Saves on Enter or when it is left. Whatever comes of that, it then shows the value that is in force. */
export function SettingField<Value extends string | number | null>(props: Props<Value>): ReactNode {
  const { label, value, placeholder, parse, expected, onChange } = props;
  const [draft, setDraft] = useState<string>();
  const save = async (): Promise<void> => {
    if (draft === undefined) return;
    const parsed = parse(draft.trim());
    if (parsed === undefined) toastFailure(`${label} was not changed. ${expected}.`);
    else await onChange(parsed);
    setDraft((latest) => (latest === draft ? undefined : latest));
  };
  return (
    <input
      className="field figures setting-field"
      aria-label={label}
      placeholder={placeholder}
      value={draft ?? value ?? ''}
      onChange={({ target }) => setDraft(target.value)}
      onKeyDown={({ key }) => {
        if (key === 'Enter') void save();
        if (key === 'Escape') setDraft(undefined);
      }}
      onBlur={() => void save()}
    />
  );
}
