import type { Channel } from './peer.ts';

/**
 * Chrome closes the native port on a message over 1 MiB from the host, or 64 MiB to it. So every message travels as
 * pieces of its JSON text. Escaping makes a UTF-16 unit at most six bytes.
 */
const CHUNK_UNITS = 160_000;

interface Chunk {
  text: string;
  more?: true;
}

function toChunks(message: unknown): Chunk[] {
  const json = JSON.stringify(message);
  const chunks: Chunk[] = [];
  for (let start = 0; start < json.length; ) {
    let end = start + CHUNK_UNITS;
    // Chrome's JSON parser would replace each half of a split surrogate pair.
    if ((json.codePointAt(end - 1) ?? 0) > 0xffff) end -= 1;
    chunks.push({ text: json.slice(start, end), ...(end < json.length && { more: true }) });
    start = end;
  }
  return chunks;
}

/** Returns a function that takes chunks in order and hands each whole message to `receive`. */
function joinChunks(receive: (message: unknown) => void): (chunk: Chunk) => void {
  let json = '';
  return ({ text, more }: Chunk): void => {
    json += text;
    if (more) return;
    const whole = json;
    json = '';
    receive(JSON.parse(whole));
  };
}

export function chunked(channel: Channel): Channel {
  return {
    post(message: unknown): void {
      for (const chunk of toChunks(message)) channel.post(chunk);
    },
    listen(receive: (message: unknown) => void): void {
      const join = joinChunks(receive);
      channel.listen((chunk) => join(chunk as Chunk));
    },
  };
}
