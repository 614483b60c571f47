/** The lower-case words of an identifier or a path, however they are joined: `getUser`, `get_user`, `/get-user`. */
export function wordsOf(text: string): string[] {
  return (
    text
      .slice(0, 2000)
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  );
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
