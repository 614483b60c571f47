import type { List } from '../../recipe/target.ts';

/** The list that a page is for. Beside records, rows that are nothing but links may be its actions. */
export function mainListOf<Found extends { list: List }>(lists: Found[]): Found | undefined {
  const hasDetails = ({ list }: Found): boolean =>
    list.fields.some(({ name, read }) => name !== list.key && read !== 'href');
  return lists.find(hasDetails) ?? lists[0];
}
