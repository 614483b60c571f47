import { buildPageScripts } from '../../scripts/build/page-scripts.ts';

export async function setup() {
  await buildPageScripts();
}
