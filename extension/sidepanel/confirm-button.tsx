import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../ui/kit.tsx';

interface ConfirmButtonProps {
  label: string;
  /** What it acts on, for a screen reader. */
  subject?: string;
  disabled?: boolean;
  onConfirm(): void;
}

/** Acts on the second press. Moving away takes the first one back. */
export function ConfirmButton({ label, subject, disabled, onConfirm }: ConfirmButtonProps): JSX.Element {
  const [armed, setArmed] = useState(false);
  function press({ detail: clicks }: MouseEvent): void {
    if (clicks > 1) return;
    if (armed) onConfirm();
    setArmed(!armed);
  }
  return (
    <Button kind="danger" aria-live="polite" disabled={disabled} onClick={press} onBlur={() => setArmed(false)}>
      {armed ? `Really ${label.split(' ')[0]?.toLowerCase()}?` : label}
      {subject && <span class="visually-hidden"> {subject}</span>}
    </Button>
  );
}
