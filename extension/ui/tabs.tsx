import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';

interface TabsProps<Name extends string> {
  /** Each tab's name, with what stands beside it. */
  tabs: Partial<Record<Name, ComponentChildren>>;
  shown: Name;
  onShow(name: Name): void;
  children: ComponentChildren;
}

export function Tabs<Name extends string>({ tabs, shown, onShow, children }: TabsProps<Name>): JSX.Element {
  const id = useId();
  const names = Object.keys(tabs) as Name[];
  function move({ key, currentTarget }: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && names.at((names.indexOf(shown) + step) % names.length);
    if (!next) return;
    onShow(next);
    ((currentTarget as HTMLElement).children[names.indexOf(next)] as HTMLElement).focus();
  }
  return (
    <div class="stack loose">
      <div class="tabs" role="tablist" onKeyDown={move}>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`${id}-${name}`}
            aria-selected={name === shown}
            tabIndex={name === shown ? 0 : -1}
            onClick={() => onShow(name)}
          >
            {name} {tabs[name]}
          </button>
        ))}
      </div>
      <div class="stack loose" role="tabpanel" aria-labelledby={`${id}-${shown}`}>
        {children}
      </div>
    </div>
  );
}
