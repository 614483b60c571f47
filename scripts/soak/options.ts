import { parseArgs } from 'node:util';

export const PARTS: string[] = ['kills', 'misbehaving', 'direct'];

const { calls, seed, only } = parseArgs({
  options: { calls: { type: 'string' }, seed: { type: 'string', default: '1' }, only: { type: 'string' } },
}).values;

if (calls !== undefined && !(Number.isInteger(Number(calls)) && Number(calls) >= 100))
  throw new Error('--calls takes a whole number, at least 100.');
if (only !== undefined && !PARTS.includes(only)) throw new Error(`--only takes one of ${PARTS.join(', ')}.`);

export const OPTIONS: { calls?: number; seed: string; only?: string } = {
  calls: calls === undefined ? undefined : Number(calls),
  seed,
  only,
};
