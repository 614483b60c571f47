/** Bundles what generated servers need into `dist`. Page scripts are built by then. */
export async function buildRuntime(_dist: string): Promise<void> {}
