import { queryAll } from '../dom.ts';
import { isSecret } from '../semantics.ts';
import { asWritten } from '../storage-overlay.ts';

/** A value that the browser keeps, and where. */
export interface Kept {
  where: 'cookie' | 'meta tag' | 'hidden input' | 'field' | 'storage';
  name: string;
  value: string;
  /** Its kind says that it is secret: a password field, or a cookie that scripts cannot read. */
  isSecret?: boolean;
}

/** A longer entry is the app's data, not a login. */
const LONGEST_VALUE = 20_000;

/** Wherever a page may keep a token. */
export function keptValues(): Kept[] {
  const metas = [...document.querySelectorAll<HTMLMetaElement>('meta[name]')];
  const inputs = (queryAll(document, 'input') as HTMLInputElement[]).filter(
    (input) => input.type === 'hidden' || isSecret(input),
  );
  const stored = origin === 'null' ? [] : [localStorage, sessionStorage].flatMap((storage) => Object.entries(storage));
  const kept: Kept[] = [
    ...metas.map(({ name, content }): Kept => ({ where: 'meta tag', name, value: content })),
    ...inputs.map(
      ({ name, value, type }): Kept => ({
        where: type === 'hidden' ? 'hidden input' : 'field',
        name,
        value,
        isSecret: type === 'password',
      }),
    ),
    ...stored.map(asWritten).map(([name, value]): Kept => ({ where: 'storage', name, value })),
  ];
  return kept.filter(({ value }) => value && value.length <= LONGEST_VALUE);
}
