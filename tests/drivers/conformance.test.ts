import { afterAll, beforeAll, describe } from 'vitest';
import { serveSite } from '../support/site.ts';
import type { Bench } from './bench.ts';
import { driverCases } from './driver-cases.ts';
import { networkCases } from './network-cases.ts';
import { RIGS } from './rigs.ts';
import { stanceCases } from './stance-cases.ts';
import { storageCases } from './storage-cases.ts';

describe.each(RIGS)('the %s driver', (_name, launch) => {
  const bench = {} as Bench;
  beforeAll(async () => {
    Object.assign(bench, await launch(), { site: await serveSite() });
  });
  afterAll(() => Promise.all([bench.close(), bench.site.close()]));

  describe('tabs', () => driverCases(bench));
  describe('a rehearsal and the network', () => networkCases(bench));
  describe('a rehearsal and what led to a request', () => stanceCases(bench));
  describe('a rehearsal and the browser', () => storageCases(bench));
});
