/** A number that names something, such as a phone or an account, has at least this many digits. An amount may too, but has a point. */
const LEAST_DIGITS = 5;
const CODE = /^\+?[\da-z(][\da-z ()-]*$/i;
const PHONE = /^\+?[\d(][\d ().-]*$/;

function digitsOf(text: string): string {
  return text.replace(/\D/g, '');
}

/** Whether a text is mostly digits, which a mask may group in its own way. */
export function isCode(text: string): boolean {
  const { length } = digitsOf(text);
  return (CODE.test(text) || isPhone(text)) && length >= LEAST_DIGITS && length * 2 >= ungrouped(text).length;
}

function isPhone(text: string): boolean {
  return PHONE.test(text) && /^\+|\(|^\d{3}([.-])\d{3}\1\d{4}$/.test(text);
}

/** Without what a mask puts between the groups. */
export function ungrouped(text: string): string {
  return text.replace(/[\s()+-]/g, '').toLowerCase();
}

/** The country code that a phone mask shows before whatever is typed. */
function countryOf(shown: string): string {
  return /^\+(\d{1,3})[ (-]/.exec(shown)?.[1] ?? '';
}

/** Whether a field shows the typed number in its mask's layout. A date or an amount in other groups is another value. */
export function showsMasked(shown: string, typed: string, isPhoneField: boolean): boolean {
  if (isPhoneField || (isPhone(shown) && isCode(typed))) {
    const added = typed.trim().startsWith('+') ? '' : countryOf(shown);
    return [digitsOf(typed), added + digitsOf(typed)].includes(digitsOf(shown));
  }
  return isCode(typed) && !typed.includes('-') && !shown.startsWith('-') && ungrouped(shown) === ungrouped(typed);
}

/** What to type, key by key, into a mask that made `shown` of the whole text. It brings its own groups and country code. */
export function keysForMask(typed: string, shown: string): string {
  const keys = isPhone(typed) ? digitsOf(typed) : typed.replace(/[\s()-]/g, '');
  const country = countryOf(shown);
  return typed.startsWith(`+${country}`) ? keys.slice(country.length) : keys;
}
