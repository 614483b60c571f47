import { clip, LIMITS } from '../result/limits.ts';

export interface DownloadedFile {
  name: string;
  mime_type: string;
  /** In bytes. */
  size: number;
  text?: string;
  base64?: string;
  /** What was left out. */
  cut?: string;
}

export interface Download {
  status: number;
  file: DownloadedFile;
}

interface Source {
  url: string;
  status: number;
  headers: Pick<Headers, 'get'>;
  /** From the link's `download` attribute. */
  name?: string;
}

/** Both leave room in a result for escapes and its other fields. */
const TEXT_CHARACTERS = 15_000;
const BINARY_BYTES = 12_000;
const KEPT_BYTES = TEXT_CHARACTERS * 4 + 4;

/** Reads a body chunk by chunk, keeping only as much as a result can hold. */
export async function readDownload(source: Source, next: () => Promise<Uint8Array | undefined>): Promise<Download> {
  const kept = new Uint8Array(KEPT_BYTES);
  let size = 0;
  while (size <= LIMITS.argumentBytes) {
    const chunk = await next();
    if (!chunk) break;
    if (size < KEPT_BYTES) kept.set(chunk.subarray(0, KEPT_BYTES - size), size);
    size += chunk.length;
  }
  const type = source.headers.get('content-type') ?? 'application/octet-stream';
  const file = {
    name: clip(nameOf(source), 200),
    mime_type: type.replace(/;.*/, ''),
    size: size > LIMITS.argumentBytes ? Math.max(size, Number(source.headers.get('content-length'))) : size,
    ...contentOf(kept.subarray(0, size), size, /charset="?([\w-]+)/i.exec(type)?.[1]),
  };
  return { status: source.status, file };
}

function contentOf(bytes: Uint8Array, size: number, charset = 'utf-8'): Partial<DownloadedFile> {
  const text = decode(bytes, charset, bytes.length < size);
  if (text === undefined || text.includes('\0')) {
    return size <= BINARY_BYTES
      ? { base64: btoa(String.fromCharCode(...bytes)) }
      : { cut: `The content is left out: it is not text, and is over ${BINARY_BYTES} bytes.` };
  }
  if (text.length <= TEXT_CHARACTERS) return { text };
  return { text: clip(text, TEXT_CHARACTERS), cut: `Only the first ${TEXT_CHARACTERS} characters are given.` };
}

function decode(bytes: Uint8Array, charset: string, isPart: boolean): string | undefined {
  try {
    return new TextDecoder(charset, { fatal: true }).decode(bytes, { stream: isPart });
  } catch {
    return undefined;
  }
}

function nameOf({ url, headers, name }: Source): string {
  const disposition = headers.get('content-disposition') ?? '';
  const unescaped = (text = ''): string =>
    new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';
  const plain = /filename=(?:"([^"]*)"|([^;]*))/i.exec(disposition);
  return (
    unescaped(/filename\*=[\w-]*'[^']*'([^;]+)/i.exec(disposition)?.[1]) ||
    (plain?.[1] ?? plain?.[2]) ||
    name ||
    (url.startsWith('http') && unescaped(new URL(url).pathname.split('/').pop())) ||
    'download'
  );
}
