import { lookup } from 'node:dns/promises';

export async function lookupHost(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}
