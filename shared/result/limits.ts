export const LIMITS = {
  resultCharacters: 20_000,
  argumentBytes: 25 * 1024 * 1024,
  downloadBytes: 25 * 1024 * 1024,
  scannedElements: 100_000,
  fetchedHtmlBytes: 10 * 1024 * 1024,
  fetchMs: 10_000,
  fetchRedirects: 10,
  stepMs: 10_000,
  webMcpCallMs: 120_000,
  learningSeconds: 180,
  traceCharacters: 4_000_000,
  /** Less than the 60 s after which the SDK's client gives a call up. */
  questionMs: 55_000,
  questionCharacters: 1_000_000,
} as const;

/** Shortens text to `length` UTF-16 units, ellipsis included, never inside a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = new Intl.Segmenter().segment(text.slice(0, length + 32)).containing(Math.max(0, length - 1));
  return `${text.slice(0, cut?.index ?? 0)}…`;
}

/** How much of a value is given: in a row, and on a record's own page. */
export const ROW_FIELD_CHARACTERS = 300;
export const PAGE_FIELD_CHARACTERS = 6000;
