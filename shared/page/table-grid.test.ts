import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from './table-grid.ts';

/** Tiles a grid with rectangles, and writes each into the row where it starts, as a table's author does. */
function tile(height: number, width: number, sizes: { down: number; across: number }[]) {
  const grid = Array.from({ length: height }, () => Array(width).fill(undefined));
  const rows = grid.map(() => []);
  for (let at = 0; at < height * width; at += 1) {
    const [top, left] = [Math.floor(at / width), at % width];
    if (grid[top][left]) continue;
    const { down, across } = sizes[at % sizes.length];
    const taken = grid[top].findIndex((cell, column) => column > left && cell);
    const cell = {
      at,
      rowSpan: Math.min(down, height - top),
      colSpan: Math.min(across, (taken < 0 ? width : taken) - left),
    };
    for (const line of grid.slice(top, top + cell.rowSpan)) line.fill(cell, left, left + cell.colSpan);
    rows[top].push(cell);
  }
  return { grid, rows };
}

test('any tiling of a table is laid out as it was drawn', () => {
  const [side, span] = [8, 3].map((max) => fc.integer({ min: 1, max }));
  fc.assert(
    fc.property(
      side,
      side,
      fc.array(fc.record({ down: span, across: span }), { minLength: 1 }),
      (height, width, sizes) => {
        const { grid, rows } = tile(height, width, sizes);
        expect(layOut(rows)).toEqual(grid);
      },
    ),
    { seed: 3, numRuns: 300 },
  );
});

test('a rowspan of 0 runs to the last row, and one that is too long ends there', () => {
  const [open, long, plain] = [0, 9, 1].map((rowSpan) => ({ rowSpan, colSpan: 1 }));
  expect(layOut([[open, long], [plain]])).toEqual([
    [open, long],
    [open, long, plain],
  ]);
});
