import type { Kept } from '../page/scan/kept.ts';
import { decodeSegment } from '../recipe/address.ts';
import { leavesOf } from '../requests/bodies.ts';
import { FORGERY_TOKEN } from '../requests/keys.ts';
import { isLoginName } from '../requests/login-words.ts';

const SECRET_NAME =
  /passw|passcode|pwd|secret|sess(ion)?_?(id|key)?$|api_?key|cookie|card_?n[ou]|^(sig|signature|pin|otp|cv[cv]|csc)$/i;
/** Long, unbroken, and with both letters and digits. A record's id may look so too. */
export const TOKEN_SHAPED: RegExp = /^(?=.*\d)(?=.*[a-z])[\w.+/=%:|-]{20,}$/i;
const JWT = /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
/** A shorter value would also match inside ordinary text. Its field's name hides it instead. */
const SHORTEST_SECRET = 6;
const UNKNOWN = '<secret>';

export function namesSecret(path: string): boolean {
  const name = path.replace(/.*\.|\]$/g, '').replace(/.*\[/, '');
  return SECRET_NAME.test(name) || FORGERY_TOKEN.test(name) || isLoginName(name);
}

/** Whether a text is shaped like a token. An address counts only if one of its path's segments is. */
function mayBeToken(text: string): boolean {
  const path = /^(?:https?:\/\/[^/]*|(?=\/))(.*)/.exec(text)?.[1];
  return (path?.split('/') ?? [text]).some((part) => TOKEN_SHAPED.test(part));
}

/** Replaces cookies, tokens and passwords by where they came from, as in `<cookie sid>`. */
export class Secrets {
  private readonly known = new Map<string, { source: string; isCertain: boolean }>();

  note(kept: Kept[]): void {
    for (const { where, name, value, isSecret } of kept) {
      // A whole login may be kept as one JSON text.
      for (const [path, leaf] of leavesOf(value)) {
        const text = String(leaf);
        const isCertain = isSecret || namesSecret(path || name);
        const isWanted = text.length >= SHORTEST_SECRET && (isCertain || mayBeToken(text));
        if (isWanted && !this.known.get(text)?.isCertain)
          this.known.set(text, { source: `<${where} ${name.replace(/[^\w.-]/g, '_')}>`, isCertain });
      }
    }
  }

  /**
   * In traffic, whatever may be a secret is hidden. Elsewhere only certain secrets are, since a tool may need an id
   * that looks like a token.
   */
  hide<Data>(data: Data, isTraffic: boolean = false): Data {
    const known = [...this.known].filter(([, { isCertain }]) => isCertain || isTraffic);
    known.sort(([first], [second]) => second.length - first.length);
    const replacer = (key: string, value: unknown): unknown => {
      if (typeof value !== 'string')
        return typeof value === 'number' && isTraffic && namesSecret(key) ? UNKNOWN : value;
      let text = value;
      for (const [secret, { source }] of known)
        text = text.replaceAll(secret, source).replaceAll(encodeURIComponent(secret.toWellFormed()), source);
      if (text && text === value && (isTraffic || TOKEN_SHAPED.test(text)) && namesSecret(key)) return UNKNOWN;
      return text
        .replace(/(?<=[?&;#])([\w.%-]+=)[^&#\s"'<]+/g, (pair, name) =>
          namesSecret(decodeSegment(name.slice(0, -1))) ? name + UNKNOWN : pair,
        )
        .replace(JWT, UNKNOWN);
    };
    return JSON.parse(JSON.stringify(data, replacer));
  }
}
