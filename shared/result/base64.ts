/** More arguments than this would overflow the stack. */
const CHUNK_BYTES = 0x8000;

export function toBase64(bytes: Uint8Array): string {
  const chunks: string[] = [];
  for (let from = 0; from < bytes.length; from += CHUNK_BYTES)
    chunks.push(String.fromCharCode(...bytes.subarray(from, from + CHUNK_BYTES)));
  return btoa(chunks.join(''));
}
