import type { Readable, Writable } from 'node:stream';
import type { Channel } from '../../shared/bridge/peer.ts';

/** Chrome's own limit on a native message. Anything longer is not one of ours. */
const LONGEST_FRAME = 64 * 1024 * 1024;
const HEADER = 4;

/** Native messaging's framing, which the socket uses too: a 32-bit length, then that much UTF-8 JSON. */
export function encodeFrame(message: unknown): Buffer {
  const json = JSON.stringify(message);
  const frame = Buffer.allocUnsafe(HEADER + Buffer.byteLength(json));
  frame.writeUInt32LE(frame.length - HEADER);
  frame.write(json, HEADER);
  return frame;
}

/** Returns a function that takes bytes as they arrive and hands on each message. It throws on what is no frame. */
export function decodeFrames(receive: (message: unknown) => void): (data: Buffer) => void {
  let parts: Buffer[] = [];
  let buffered = 0;
  let needed = HEADER;
  return (data: Buffer): void => {
    parts.push(data);
    buffered += data.length;
    if (buffered < needed) return;
    let bytes = Buffer.concat(parts);
    for (needed = HEADER; bytes.length >= needed; needed = HEADER) {
      needed += bytes.readUInt32LE();
      if (needed > LONGEST_FRAME) throw new Error(`A frame of ${needed} bytes is over the limit of ${LONGEST_FRAME}.`);
      if (bytes.length < needed) break;
      receive(JSON.parse(bytes.toString('utf8', HEADER, needed)));
      bytes = bytes.subarray(needed);
    }
    parts = bytes.length > 0 ? [bytes] : [];
    buffered = bytes.length;
  };
}

/** A stream that carries anything but frames is destroyed. */
export function streamChannel(input: Readable, output: Writable): Channel {
  return {
    post: (message: unknown): void => void output.write(encodeFrame(message)),
    listen(receive: (message: unknown) => void): void {
      const decode = decodeFrames((message) => {
        if (typeof message !== 'object' || message === null) throw new Error('A message is an object.');
        receive(message);
      });
      input.on('data', (data: Buffer) => {
        try {
          decode(data);
        } catch {
          input.destroy();
        }
      });
    },
  };
}
