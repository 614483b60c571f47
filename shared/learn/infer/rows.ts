import type { Parameter } from '../../recipe/recipe.ts';
import { spoken } from '../nouns.ts';
import type { Flow } from '../observation.ts';
import { entityOf } from './candidate.ts';

/** A flow's parameters, with the one that names its row described. */
export function rowParameters({ row, parameters }: Flow): Record<string, Parameter> {
  if (!row) return parameters;
  const { key } = row.list;
  return {
    ...parameters,
    [key]: { type: 'string', description: `The ${spoken(entityOf(row.clues))}'s exact ${spoken(key)}, as listed` },
  };
}
