/** Who a page says is signed in: a name or an id, by the place where the page says it. */
export type Account = Record<string, string>;

/**
 * The text beside the logout link is only a guess at the name. It counts once learning has seen it stay the same from
 * page to page.
 */
export const GUESSED = 'beside logout';

/** Places that a page shows, the least sure last. All rank below what its markup declares. */
const SHOWN_PLACES = ['greeting', 'menu', GUESSED];

/** The places, the surest first. The keys' own order is no guide, since passing through the extension sorts them. */
function placesOf(account: Account): string[] {
  const rank = (place: string): number => SHOWN_PLACES.findIndex((start) => place.startsWith(start));
  return Object.keys(account).sort((one, other) => rank(one) - rank(other));
}

export function withoutGuesses(account: Account): Account {
  return Object.fromEntries(Object.entries(account).filter(([place]) => !place.startsWith(GUESSED)));
}

/** The surest place that both have decides, since a less sure one may be a caption. With none in common, nothing is known. */
export function isOtherAccount(shown: Account, known: Account): boolean {
  const place = placesOf(shown).find((each) => Object.hasOwn(known, each));
  return place !== undefined && shown[place] !== known[place];
}

export function nameOfAccount(account: Account): string {
  const names = placesOf(account).flatMap((place) => account[place] ?? []);
  return names.find((name) => /\p{L}/u.test(name)) ?? `account ${names[0]}`;
}
