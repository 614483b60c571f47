import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../ui/kit.tsx';

interface DrawersProps {
  /** The tool that they belong to, so that a screen reader can tell the buttons of two tools apart. */
  subject: string;
  /** Each drawer's content, by the label of its button. */
  drawers: Record<string, (close: () => void) => ComponentChildren>;
  /** The drawer that is open to begin with. */
  first?: string;
  /** Stands at the end of the row of buttons. */
  children?: ComponentChildren;
}

/** A row of buttons that each open something below it, one at a time. */
export function Drawers({ subject, drawers, first, children }: DrawersProps): JSX.Element {
  const [opened, setOpened] = useState(first);
  const buttons = useRef<HTMLDivElement>(null);
  function close(): void {
    buttons.current?.querySelector<HTMLElement>('[aria-expanded=true]')?.focus();
    setOpened(undefined);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears Escape from the controls inside it
    <div onKeyDown={({ key }) => key === 'Escape' && close()}>
      <div class="row actions" ref={buttons}>
        {Object.keys(drawers).map((label) => (
          <Button
            key={label}
            kind="quiet"
            aria-label={`${label} ${subject}`}
            aria-expanded={label === opened}
            onClick={() => setOpened(label === opened ? undefined : label)}
          >
            <span class="capitalised">{label}</span>
          </Button>
        ))}
        <span class="grow" />
        {children}
      </div>
      {opened && (
        <div key={opened} class="drawer stack">
          {drawers[opened]?.(close)}
        </div>
      )}
    </div>
  );
}
