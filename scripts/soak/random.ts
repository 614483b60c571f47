import { createHash } from 'node:crypto';

/** A whole number below `bound` that depends only on the seed and on what it is drawn for. */
export function draw(seed: string, purpose: string, bound: number): number {
  return createHash('sha256').update(`${seed} ${purpose}`).digest().readUInt32LE() % bound;
}
