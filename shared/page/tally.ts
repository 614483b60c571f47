/** A list's own count of its rows or pages, as in "21–40 of 100" or "Page 2 of 5". */
export interface Tally {
  /** The number of the last row that shows, or of the page. */
  shown: number;
  all: number;
  /** False for "Showing 3 of 120", which may count the matches of a filter. */
  isRange: boolean;
}

const OF = '(?:of|von|de|sur|di|van|av|z|из|/)';
const COUNT = String.raw`(\d{1,3}(?:[,.\u00a0\u202f]\d{3})+|\d+)`;
const TALLY = new RegExp(
  String.raw`(?:\d\s*(?:[-–—]|to|bis|à)\s*|(?:page|seite|página|pagina|showing)\s+)${COUNT}\s+(?:\p{L}+\s+)?${OF}\s+${COUNT}(?![\d/])`,
  'iu',
);

export function tallyIn(text: string): Tally | undefined {
  const [words = '', shown, all] = TALLY.exec(text) ?? [];
  if (!shown || !all) return undefined;
  return {
    isRange: !/^showing/i.test(words),
    shown: Number(shown.replace(/\D/g, '')),
    all: Number(all.replace(/\D/g, '')),
  };
}
