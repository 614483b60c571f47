import { MARKING_HINT } from '../protocol/held.ts';
import { showRequest } from '../requests/signature.ts';
import type { Write } from '../tab/traffic.ts';

/** A page that polls would fill the result. */
const MOST_NAMED = 10;

/** What a result says of held requests that the page may have needed. */
export function heldReads(writes: Write[], origin: string): { held_reads?: string[]; hint?: string } {
  const requests = new Set(writes.flatMap(({ markable }) => (markable ? showRequest(markable, origin) : [])));
  if (requests.size === 0) return {};
  return {
    held_reads: [...requests].slice(0, MOST_NAMED),
    hint: `The page may lack something, since Rote held back a request that is not known to be a read. ${MARKING_HINT}`,
  };
}
