import { spoken } from '../model/nouns.ts';
import { planOf } from '../model/plan.ts';
import { siteOf } from '../model/site.ts';
import { appAt } from '../recipe/app.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { startPlace } from '../trace/trace.ts';
import type { Heard } from '../trace/wiretap.ts';
import type { Act, Scene } from './act.ts';
import { bind, joinReads, withoutApproach } from './bind.ts';
import { Generaliser } from './generalise.ts';
import { dropStrays } from './strays.ts';
import { dropEarlierSearches, joinGestures, returnLateWrites } from './tidy.ts';

/** What was done in a tab, by an agent or a person. */
export interface Demonstration {
  acts: Act[];
  /** What the app fetched meanwhile. */
  reads: Heard[];
  /** The page after the last act. */
  end?: Scene;
  source: 'taught' | 'recorded';
  /** It was done for the task's sake, so it may wander, and nobody has said what varies: every value and row does. */
  namesAll: boolean;
  wasLive: boolean;
  frameOrigins: string[];
  sourceTab?: string;
  /** Where the same was begun on other records. */
  otherStarts?: string[];
}

/** The acts that a tool would repeat. With `cautious`, a click that seemed to do nothing stays. */
export function stepsOf(
  { acts, end, namesAll }: Pick<Demonstration, 'acts' | 'end' | 'namesAll'>,
  cautious: boolean = false,
): Act[] {
  const joined = joinGestures(acts);
  const meant = namesAll ? dropEarlierSearches(dropStrays(joined, end, cautious)) : joined;
  return withoutApproach(returnLateWrites(meant), namesAll);
}

/** The same, as the steps of a recipe. */
export function recipeStepsOf(shown: Demonstration, cautious: boolean = false): Act[] {
  return joinReads(stepsOf(shown, cautious));
}

/**
 * The parameters that a tool of these acts would have, as far as the acts alone tell. Those from the URL are only
 * described, since their names depend on what the tool turns out to do.
 */
export function parametersShown({ source, ...shown }: Pick<Demonstration, 'acts' | 'source' | 'namesAll'>): string[] {
  const acts = stepsOf(shown);
  const url = acts[0]?.url;
  if (!url) return [];
  const trace = { source, place: startPlace(url), opened: [], namesAll: shown.namesAll, ...bind(acts, shown.namesAll) };
  const site = siteOf(appAt(url), []);
  new Generaliser(url, { known: [], others: [], acts, opened: [] }).inform(site);
  const { properties, view } = planOf(site, trace);
  const inUrl = variablesOf(view);
  return Object.keys(properties).map((name) => (inUrl.includes(name) ? `the ${spoken(name)} in the URL` : name));
}
