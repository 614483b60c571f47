const leadingByTable = new WeakMap<HTMLTableElement, HTMLElement[] | undefined>();

/** The first row of each record, where a table gives each record its own `tbody` with as many rows as its head has. */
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
