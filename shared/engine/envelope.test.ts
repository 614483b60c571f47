import { expect, test } from 'vitest';
import { envelopeOf, verdictOn } from './envelope.ts';

test.each([
  [{ code: 1, msg: 'Record not saved' }, 0, 'refused'],
  [{ code: 1, msg: 'Nothing updated' }, undefined, 'refused'],
  [{ code: 1, msg: '不成功' }, undefined, 'refused'],
  [{ code: 1, msg: 'Saved' }, 0, 'unclear'],
  [{ code: 1, msg: 'Credit limit updated' }, undefined, 'taken'],
  [{ status: 1, msg: 'Added' }, undefined, 'taken'],
  [{ code: 201, data: null }, 200, 'taken'],
  [{ status: 'created' }, 'ok', 'taken'],
  [{ code: '503', message: '' }, undefined, 'refused'],
])('%j, where %j is good, is %s', (answer, good, verdict) => {
  expect(verdictOn(envelopeOf(JSON.stringify(answer)), good)).toBe(verdict);
});
