const leadingByTable = new WeakMap<HTMLTableElement, HTMLElement[] | undefined>();

/** Where a table gives each record a body of its own, with a line for each of its head's several, their first lines. */
export function leadingLinesOf(table: ParentNode | null): HTMLElement[] | undefined {
  if (!(table instanceof HTMLTableElement)) return undefined;
  // A scan asks once for each body.
  if (!leadingByTable.has(table)) {
    leadingByTable.set(table, findLeadingLines(table));
    queueMicrotask(() => leadingByTable.delete(table));
  }
  return leadingByTable.get(table);
}

function findLeadingLines(table: HTMLTableElement): HTMLElement[] | undefined {
  const lines = table.querySelectorAll(':scope > * > tr:has(> th):not(:has(> td))').length;
  const bodies = [...table.tBodies].filter((body) => body.querySelector(':scope > tr > td'));
  const isSplit =
    lines > 1 &&
    bodies.every(({ rows }) => rows.length === lines) &&
    (bodies.length > 1 || /item|record/.test(bodies[0]?.className ?? ''));
  return isSplit ? bodies.map(({ rows }) => rows[0] as HTMLElement) : undefined;
}
