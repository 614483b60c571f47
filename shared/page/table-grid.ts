import { textOf } from './dom.ts';

/** Merged cells shift the ones after them, so a table's columns are those of its grid and not a row's children. */

interface Span {
  rowSpan: number;
  colSpan: number;
}

/** For each row, the cell that covers each column. A `rowSpan` of 0 runs to the last row, as in HTML. */
export function layOut<Cell extends Span>(rows: Cell[][]): Cell[][] {
  const grid = rows.map((): Cell[] => []);
  for (const [top, cells] of rows.entries()) {
    let column = 0;
    for (const cell of cells) {
      while (grid[top]?.[column]) column += 1;
      for (const line of grid.slice(top, cell.rowSpan === 0 ? undefined : top + cell.rowSpan))
        for (let step = 0; step < cell.colSpan; step += 1) line[column + step] ??= cell;
      column += cell.colSpan;
    }
  }
  return grid;
}

export interface Grid {
  /** The cell that covers each column of a row. It may be an earlier row's. */
  lines: Map<Element, HTMLTableCellElement[]>;
  /** The lowest heading over each column. Empty for a table with none. */
  headers: string[];
}

const grids = new WeakMap<Element, Grid | undefined>();

/** The grid of a row's table, if cells are merged in it. Reading thousands of rows lays it out once. */
export function gridOf(row: Element): Grid | undefined {
  const table = row instanceof HTMLTableRowElement ? row.closest('table') : null;
  if (!table) return undefined;
  if (!grids.has(table)) {
    grids.set(table, hasMergedCells(table) ? build(table) : undefined);
    queueMicrotask(() => grids.delete(table));
  }
  return grids.get(table);
}

/** A wide heading merges nothing in the rows, and neither does a cell that is a row by itself. */
function hasMergedCells(table: HTMLTableElement): boolean {
  return [...table.querySelectorAll<HTMLTableCellElement>(':scope > * > tr > :is([rowspan], td[colspan])')].some(
    (cell) =>
      cell.rowSpan !== 1 || (cell.colSpan > 1 && cell.parentElement?.childElementCount !== 1 && !cell.closest('tfoot')),
  );
}

function build(table: HTMLTableElement): Grid {
  const lines: Grid['lines'] = new Map();
  for (const section of table.querySelectorAll<HTMLTableSectionElement>(':scope > :is(thead, tbody, tfoot)')) {
    // A row that is not drawn takes no part in the layout.
    const rows = [...section.rows].filter((row) => getComputedStyle(row).display !== 'none');
    const grid = layOut(rows.map((row) => [...row.cells]));
    for (const [index, row] of rows.entries()) lines.set(row, grid[index] ?? []);
  }
  const rows = [...lines.keys()];
  const firstRecord = rows.findIndex((row) => !row.matches('thead > tr') && row.querySelector(':scope > td'));
  const heads = rows.slice(0, firstRecord < 0 ? undefined : firstRecord).filter((row) => row.childElementCount > 1);
  const columns = Math.max(0, ...heads.map((head) => lines.get(head)?.length ?? 0));
  const headers = Array.from({ length: columns }, (_, column) => {
    const cells = heads.flatMap((head) => lines.get(head)?.[column] ?? []);
    return cells.map(textOf).findLast(Boolean) ?? '';
  });
  return { lines, headers };
}

/** The cell that holds a row's value for a column. One that began in an earlier column holds that column's. */
export function cellAt({ lines }: Grid, row: Element, column: number): Element | undefined {
  const line = lines.get(row) ?? [];
  return line[column] === line[column - 1] ? undefined : line[column];
}
