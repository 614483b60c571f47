import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../ui/kit.tsx';

/** Acts on the second press. Moving away takes the first one back. */
export function ConfirmButton({ label, onConfirm }: { label: string; onConfirm(): void }): JSX.Element {
  const [armed, setArmed] = useState(false);
  function press({ detail: clicks }: MouseEvent): void {
    if (clicks > 1) return;
    if (armed) onConfirm();
    setArmed(!armed);
  }
  return (
    <Button kind="danger" aria-live="polite" onClick={press} onBlur={() => setArmed(false)}>
      {armed ? `Really ${label.split(' ')[0]?.toLowerCase()}?` : label}
    </Button>
  );
}
