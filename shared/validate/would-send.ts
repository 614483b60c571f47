import type { Arguments, Recipe } from '../recipe/recipe.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { withoutSecrets } from '../result/secrets.ts';
import { plainestOf, type Write } from '../tab/traffic.ts';
import { exchangeOf } from '../trace/exchange.ts';

/** A write that a rehearsal held back, as a person can judge it. */
export interface HeldWrite {
  method: string;
  url: string;
  operation?: string;
  values: Record<string, unknown>;
}

const MOST_SHOWN = 10;

export function wouldSend({ crew }: Rehearser, recipe: Recipe, args: Arguments, writes: Write[]): HeldWrite[] {
  const { properties } = recipe.parameters;
  const passwords = Object.keys(args).flatMap((name) =>
    properties[name]?.format === 'password' ? String(args[name]) : [],
  );
  const doings = { steps: recipe.steps.map((step) => ({ step, exchanges: [] })), values: args };
  return plainestOf(writes)
    .slice(0, MOST_SHOWN)
    .map((write) => {
      const { method, url, operation, sent } = exchangeOf(write, doings, crew.secrets);
      return withoutSecrets({ method, url: url.replace(/\?.*/, ''), operation, values: sent }, passwords);
    });
}
