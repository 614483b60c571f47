import { actionOf } from '../language/actions.ts';
import { type AppModel, EFFECTS_BY_ACTION } from '../model/model.ts';
import { type Routes, routeFor } from '../model/routes.ts';
import type { Effect } from '../recipe/recipe.ts';
import type { Job } from './exploration.ts';

/** What a job's priority is multiplied by, for what the app model already has. */
const URGENCY = {
  fillsGap: 1.15,
  /** Another way to do what a tool does already is seldom a better one. */
  repeats: 0.8,
};

const PROMISED_BY_ACTION: Record<string, Effect> = { ...EFFECTS_BY_ACTION, search: 'search' };

/** What a job would show how to do, where it promises anything. */
function promisedEffects(job: Job): Effect[] {
  if (job.kind === 'search') return ['search'];
  if (job.kind === 'form') return [job.place.record || job.flow.row ? 'update' : 'create'];
  // A gesture on a row may open it, or reveal what changes it.
  if (job.kind === 'control' && !job.control) return ['get', 'update', 'delete'];
  // A row's box may wake a toolbar that deletes it.
  if (job.kind === 'control' && job.flow.row && job.control?.kind === 'toggle') return ['delete'];
  const effect = PROMISED_BY_ACTION[actionOf(job.label) ?? ''];
  return effect ? [effect] : job.kind === 'view' && job.place.record ? ['get'] : [];
}

/** How much sooner or later a job is taken, by the gaps of the record type that its page or its list is about. */
export function urgencyOf(job: Job, { types }: AppModel, routes: Routes): number {
  const effects = promisedEffects(job);
  if (effects.length === 0) return 1;
  const pages = [job.place.url, job.place.listing?.url].flatMap((url) => (url ? routeFor(routes, url).template : []));
  const type = pages.map((page) => types.find(({ views }) => views.includes(page))).find(Boolean);
  if (!type?.operations.some(({ effect }) => effect === 'list')) return 1;
  if (effects.some((effect) => type.gaps.includes(effect))) return URGENCY.fillsGap;
  // A further form or button on a record is another of its operations.
  return effects.includes('update') && effects.length === 1 ? 1 : URGENCY.repeats;
}
