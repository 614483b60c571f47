import { fold } from '../../shared/language/words.ts';
import { plural, spoken } from '../../shared/model/nouns.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';

interface Listed {
  recipe: Pick<Recipe, 'name' | 'description' | 'intent'>;
}

export interface Group<Item> {
  title: string;
  items: Item[];
}

/** By record type. The model's `types` come first and in its order, and then the others, the largest first. */
export function groupsOf<Item extends Listed>(items: Item[], types: string[]): Group<Item>[] {
  const rank = (type: string): number => (types.includes(type) ? types.indexOf(type) : types.length);
  return [...new Set(items.map(({ recipe }) => recipe.intent.entity))]
    .map((type) => [type, items.filter(({ recipe }) => recipe.intent.entity === type)] as const)
    .sort(([one, own], [other, theirs]) => rank(one) - rank(other) || theirs.length - own.length)
    .map(([type, members]) => ({ title: type ? spoken(plural(type)) : 'other', items: members }));
}

/** Those whose name fits what was typed, where `crbo` fits `create_book`. If none does, those with these words anywhere. */
export function fitting<Item extends Listed>(items: Item[], typed: string): Item[] {
  const words = fold(typed)
    .split(/[\s_]+/)
    .filter(Boolean);
  const byName = items.filter(({ recipe }) => startsWords(words.join(''), recipe.name.split('_')));
  if (byName.length > 0) return byName;
  return items.filter(({ recipe: { name, description, intent } }) =>
    words.every((word) => fold(`${name} ${description} ${plural(intent.entity)}`).includes(word)),
  );
}

/** Whether the letters are the beginnings of some of the words, in order. */
function startsWords(letters: string, [word, ...rest]: string[]): boolean {
  if (letters === '' || word === undefined) return letters === '';
  for (let length = 0; length <= word.length && letters.startsWith(word.slice(0, length)); length += 1)
    if (startsWords(letters.slice(length), rest)) return true;
  return false;
}
