import type { Entries } from './driver.ts';

/** Each driver sends this function's text into the page, so it refers to nothing outside itself. */
export function exchangeSessionStorage(origin: string, changes: Entries): Entries | null {
  if (location.origin !== origin) return null;
  for (const [key, value] of Object.entries(changes)) sessionStorage.setItem(key, value);
  return { ...sessionStorage };
}
