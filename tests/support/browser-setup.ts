import { buildAll } from '../../scripts/build/build.ts';
import { saveRegistry } from './registry.ts';

export async function setup() {
  await buildAll();
  return saveRegistry();
}
