/** Who a page says is signed in: a name or an id, by the place where the page says it, the surest first. */
export type Account = Record<string, string>;

/** A place that only may hold the name. It counts once learning has seen it stay the same from page to page. */
export const GUESSED = 'beside logout';

export function withoutGuesses(account: Account): Account {
  return Object.fromEntries(Object.entries(account).filter(([place]) => !place.startsWith(GUESSED)));
}

/** The surest place that both have decides, since a less sure one may be a caption. With none in common, nothing is known. */
export function isOtherAccount(shown: Account, known: Account): boolean {
  const place = Object.keys(shown).find((each) => Object.hasOwn(known, each));
  return place !== undefined && shown[place] !== known[place];
}

export function nameOfAccount(account: Account): string {
  const names = Object.values(account);
  return names.find((name) => /\p{L}/u.test(name)) ?? `account ${names[0]}`;
}
