/** The lower-case words of an identifier or a path, however they are joined: `getUser`, `get_user`, `/get-user`. */
export function wordsOf(text: string, mostCharacters: number = 2000): string[] {
  return (
    text
      .slice(0, mostCharacters)
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

/** A text with its URL and JSON escapes undone. */
export function unescaped(text: string): string {
  return text
    .replace(/(%[\da-f]{2})+/gi, (escaped) => new URLSearchParams(`=${escaped}`).get('') ?? escaped)
    .replace(/\\+u([\da-f]{4})/gi, (_escape, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
