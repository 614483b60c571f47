/** Starts every text that Rote makes up, so that one left in an app is easy to find. */
export const MARKER_PREFIX = 'rote';
export const MARKER: RegExp = new RegExp(`${MARKER_PREFIX}[a-z]{6}`);

/** A word that occurs nowhere else, in letters alone so that slugs and user names accept it. */
export function markerWord(seed: number): string {
  const digits = (((seed + 1) * 2654435761) % 26 ** 6).toString(26).padStart(6, '0');
  return MARKER_PREFIX + [...digits].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join('');
}
