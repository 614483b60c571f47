let changedAt = performance.now();
let unseen = false;
let wake: (() => void) | undefined;

new MutationObserver((): void => {
  changedAt = performance.now();
  unseen = true;
  wake?.();
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });

/** Resolves at the first mutation since the last call, or after `patienceMs`. */
export async function nextChange(patienceMs: number): Promise<void> {
  if (!unseen) {
    await new Promise<void>((resolve) => {
      wake = resolve;
      setTimeout(resolve, patienceMs);
    });
  }
  unseen = false;
}

/** Resolves true once nothing has changed for `quietMs`, counted from now at the earliest; false after `patienceMs`. */
export async function quiet(quietMs: number, patienceMs: number): Promise<boolean> {
  const start = performance.now();
  do {
    const left = Math.max(changedAt, start) + quietMs - performance.now();
    await new Promise((resolve) => setTimeout(resolve, left));
    if (performance.now() - changedAt >= quietMs && document.readyState !== 'loading') return true;
  } while (performance.now() - start < patienceMs);
  return false;
}
