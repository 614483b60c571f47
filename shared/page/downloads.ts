import { type Download, readDownload } from './downloaded-file.ts';

interface NavigateEvent extends Event {
  destination: { url: string };
  downloadRequest: string | null;
}

let caught: Download | { error: string } | undefined;
let watching: AbortController | undefined;

/** Takes the file of a `download` link, or one that a script built, before the browser saves it. */
export function watchDownloads(milliseconds: number): void {
  stopDownloads();
  caught = undefined;
  watching = new AbortController();
  const take = (event: Event): void => {
    const { destination, downloadRequest } = event as NavigateEvent;
    if (downloadRequest === null && !/^(blob|data):/.test(destination.url)) return;
    event.preventDefault();
    // At once, since a script revokes its blob's address right after the click.
    void fetch(destination.url)
      .then((response) => readResponse(response, downloadRequest ?? ''))
      .catch((error: Error) => ({ error: error.message }))
      .then((result) => (caught = result));
  };
  const signal = AbortSignal.any([watching.signal, AbortSignal.timeout(milliseconds)]);
  (window as unknown as { navigation: EventTarget }).navigation.addEventListener('navigate', take, { signal });
}

function readResponse({ url, status, headers, body }: Response, name: string): Promise<Download> {
  const reader = body?.getReader();
  return readDownload({ url, status, headers, name }, async () => (await reader?.read())?.value);
}

export function caughtDownload(): typeof caught {
  return caught;
}

export function stopDownloads(): void {
  watching?.abort();
}
