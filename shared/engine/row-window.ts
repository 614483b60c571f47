import type { Arguments } from '../recipe/recipe.ts';
import { LIMITS } from '../result/limits.ts';

const DEFAULT_ROWS = 50;
/** Leaves room in a result for its other fields. */
const ITEM_CHARACTERS = LIMITS.resultCharacters - 1500;

/** The rows that `limit` and `offset` ask for, or as many of them as fit in a result. */
export class RowWindow {
  readonly offset: number;
  readonly end: number;
  private readonly room: number;

  /** `item` is what the result holds besides. */
  constructor(args: Arguments, item: unknown = '') {
    this.offset = Math.max(0, Number(args.offset ?? 0));
    this.end = this.offset + Math.max(1, Number(args.limit ?? DEFAULT_ROWS));
    this.room = ITEM_CHARACTERS - JSON.stringify(item).length;
  }

  /** Whether these rows, from the offset on, are more than fit. */
  isFull(rows: unknown[]): boolean {
    return this.fitting(rows).length < rows.length;
  }

  /** `asked` are the rows in the window, and `total` counts all that were seen. */
  resultOf(asked: unknown[], total: number, isWhole: boolean, problem?: string): Record<string, unknown> {
    const items = this.fitting(asked);
    const next = this.offset + items.length;
    return {
      items,
      total,
      ...(next < total && { next_offset: next }),
      ...(!isWhole && { total_is_minimum: true }),
      ...(problem && { cut: `Rows may be missing. ${problem}` }),
      ...(items.length < asked.length && { cut: `Only ${items.length} rows fit in one result.` }),
    };
  }

  private fitting(rows: unknown[]): unknown[] {
    let length = 0;
    return rows.filter((row, index) => {
      length += JSON.stringify(row).length + 1;
      return index === 0 || length <= this.room;
    });
  }
}
