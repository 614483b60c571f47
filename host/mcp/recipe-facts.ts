import type { Effect, Recipe } from '../../shared/recipe/recipe.ts';
import type { ToolDefinition } from './definition.ts';

const REPEAT = { type: 'boolean', description: 'Only after outcome_unknown: run the same call again' };

/** These leave what is there as it is. */
const ADDITIVE: Effect[] = ['create', 'list', 'search', 'get'];

/** How a recipe is announced to an MCP client. */
export function recipeFacts({
  name,
  description,
  parameters,
  risk,
  intent,
}: Pick<Recipe, 'name' | 'description' | 'parameters' | 'risk' | 'intent'>): Omit<ToolDefinition, 'run'> {
  const readOnly = risk === 'safe';
  const properties = readOnly
    ? parameters.properties
    : { ...parameters.properties, repeat: parameters.properties.repeat ?? REPEAT };
  return {
    name,
    description,
    inputSchema: { ...parameters, properties },
    hints: { readOnly, destructive: risk === 'dangerous' || (!readOnly && !ADDITIVE.includes(intent.effect)) },
    quotesPage: true,
  };
}
