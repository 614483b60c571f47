import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

export type Tone = 'plain' | 'good' | 'warn' | 'bad';

interface Parent {
  children?: ComponentChildren;
}

type ButtonProps = ComponentProps<'button'> & {
  kind?: 'plain' | 'primary' | 'quiet' | 'danger';
  wide?: boolean;
  /** Shows a spinner and ignores clicks, but keeps the keyboard's focus, which `disabled` would lose. */
  busy?: boolean;
};

export function Button({ kind = 'plain', wide, busy, children, onClick, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${kind}${wide ? ' wide' : ''}`}
      aria-disabled={busy}
      onClick={busy ? (event): void => event.preventDefault() : onClick}
      {...rest}
    >
      {busy && <Spinner />}
      {children}
    </button>
  );
}

export function Spinner(): JSX.Element {
  return <span class="spinner" aria-hidden="true" />;
}

export function Badge({ tone = 'plain', title, children }: Parent & { tone?: Tone; title?: string }): JSX.Element {
  return (
    <span class={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Notice({ tone = 'plain', title, children }: Parent & { tone?: Tone; title: string }): JSX.Element {
  return (
    <div class={`notice stack tight ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function FailureNotice({ failure }: { failure?: { error: string; hint?: string } }): JSX.Element | null {
  if (!failure) return null;
  return (
    <Notice tone="bad" title={failure.error}>
      {failure.hint && <Prose text={failure.hint} />}
    </Notice>
  );
}

/** A paragraph whose `backticked` parts are shown as code. Everything stays text. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <p>{text.split('`').map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}</p>;
}

export function Section({
  title,
  aside,
  children,
}: Parent & { title: string; aside?: ComponentChildren }): JSX.Element {
  return (
    <section class="stack">
      <div class="row">
        <h2 class="section-title grow">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function Empty({ children }: Parent): JSX.Element {
  return <p class="empty">{children}</p>;
}

export function CopyLine({ text }: { text: string }): JSX.Element {
  const id = useId();
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(true);
  }
  return (
    <div class="copy-line row">
      <code class="grow" id={id}>
        {text}
      </code>
      <Button kind="quiet" aria-describedby={id} aria-live="polite" onClick={copy} onBlur={() => setCopied(false)}>
        {copied ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}
