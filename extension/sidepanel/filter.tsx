import type { ComponentProps, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

type FilterProps = Pick<ComponentProps<'input'>, 'onKeyDown' | 'aria-describedby'> & {
  label: string;
  text: string;
  onText(text: string): void;
};

/** A slash anywhere outside a text field leads here. */
export function Filter({ label, text, onText, ...rest }: FilterProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function jump(event: KeyboardEvent): void {
      if (event.key !== '/' || (event.target as Element).matches(':read-write')) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    }
    addEventListener('keydown', jump);
    return (): void => removeEventListener('keydown', jump);
  }, []);
  return (
    <input
      {...rest}
      ref={input}
      type="search"
      aria-label={label}
      aria-keyshortcuts="/"
      placeholder={label}
      spellcheck={false}
      value={text}
      onInput={({ currentTarget }) => onText(currentTarget.value)}
    />
  );
}
