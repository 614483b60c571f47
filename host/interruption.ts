/** One Ctrl-C can arrive several times: from the terminal, from npm, and from a library that raises it again. */
const ECHO_MS = 1000;

/** Aborts on Ctrl-C or a request to end, so that browsers get closed. A later signal ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let first: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(name, () => {
      first ??= performance.now();
      if (performance.now() - first > ECHO_MS) process.exit(1);
      controller.abort();
    });
  }
  return controller.signal;
}
