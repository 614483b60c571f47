import type { Locator } from './target.ts';

const LOCATOR_RANK: Record<Locator['by'], number> = {
  role: 5,
  attribute: 4,
  label: 4,
  role_text: 3,
  css: 2,
  text: 1,
  position: 0,
};
/** Written for machines or assistive technology, so they outlive a redesign as well as a role and name do. */
const TOP_ATTRIBUTES = /^(aria-label|data-test-?id)$/;
export const TOP_RANK = 5;

export function rankOf(locator: Locator): number {
  return locator.by === 'attribute' && TOP_ATTRIBUTES.test(locator.name) ? TOP_RANK : LOCATOR_RANK[locator.by];
}
