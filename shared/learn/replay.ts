import type { Proposal } from '../draft/drafts.ts';
import { EXPECTED_ROWS } from '../model/searches.ts';
import { sampleArguments } from '../recipe/sample.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { clip } from '../result/limits.ts';

const REPLAY = {
  /** Any seed that exploring does not use. */
  seed: 7,
  /** A result cuts a long cell short. */
  keyCharacters: 60,
  errorCharacters: 200,
  /** A replay that fails costs a draft, so it waits this many times as long as a probe. */
  patience: 2,
};

/** Replays a draft with other values: a read for real, a write in rehearsal. It gives what went wrong, if anything did. */
export async function replay(rehearser: Rehearser, { recipe, operation }: Proposal): Promise<string | undefined> {
  const { plan, expects = [], effect } = operation;
  const inPlace = plan.place.setup !== undefined;
  await (inPlace ? rehearser.show(plan.place) : rehearser.rehearsal.reset());
  const { signal, stepMs } = rehearser.run;
  const args = { ...sampleArguments(recipe, REPLAY.seed), ...plan.variation };
  const { result } = await rehearser.runRecipe(recipe, args, { signal, inPlace, stepMs: stepMs * REPLAY.patience });
  if (!result.success) return clip(result.error, REPLAY.errorCharacters);
  if (result.changed === false) return 'it found nothing to change';
  const returned = JSON.stringify(result.items ?? []);
  const isWhole = expects.every((key) =>
    returned.includes(JSON.stringify(key.slice(0, REPLAY.keyCharacters)).slice(1, -1)),
  );
  const isUnfiltered = effect === 'search' && Number(result.total) > expects.length && expects.length < EXPECTED_ROWS;
  return isWhole && !isUnfiltered ? undefined : 'it returned other rows than the page showed';
}
