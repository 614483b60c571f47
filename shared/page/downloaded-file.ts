import { toBase64 } from '../result/base64.ts';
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
  /** All of it in base64, unless it is over the limit. */
  whole?: string;
}

interface Source {
  url: string;
  status: number;
  headers: Pick<Headers, 'get'>;
  /** From the link's `download` attribute. */
  name?: string;
}

/** How much content a result holds. Both limits leave room for escapes and for its other fields. */
const TEXT_CHARACTERS = 15_000;
const BINARY_BYTES = 12_000;
const KEPT_BYTES = TEXT_CHARACTERS * 4 + 4;

/** Reads a body chunk by chunk, up to the limit. */
export async function readDownload(source: Source, next: () => Promise<Uint8Array | undefined>): Promise<Download> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  while (size <= LIMITS.downloadBytes) {
    const chunk = await next();
    if (!chunk) break;
    chunks.push(chunk);
    size += chunk.length;
  }
  const bytes = new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer());
  const type = source.headers.get('content-type') ?? 'application/octet-stream';
  const isWhole = size <= LIMITS.downloadBytes;
  const file = {
    name: clip(nameOf(source), 200),
    mime_type: type.replace(/;.*/, ''),
    size: isWhole ? size : Math.max(size, Number(source.headers.get('content-length'))),
    ...contentOf(bytes.subarray(0, KEPT_BYTES), size, /charset="?([\w-]+)/i.exec(type)?.[1]),
  };
  return { status: source.status, file, ...(isWhole && { whole: toBase64(bytes) }) };
}

function contentOf(bytes: Uint8Array, size: number, charset = 'utf-8'): Partial<DownloadedFile> {
  const text = decode(bytes, charset, bytes.length < size);
  if (text === undefined || text.includes('\0')) {
    return size <= BINARY_BYTES
      ? { base64: toBase64(bytes) }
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
