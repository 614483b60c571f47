import { scoreOf } from '../draft/confidence.ts';
import { checkArguments } from '../engine/arguments.ts';
import { runRecipe } from '../engine/run.ts';
import { hashData } from '../recipe/hash.ts';
import type { Draft, Recipe } from '../recipe/recipe.ts';
import { sampleArguments } from '../recipe/sample.ts';
import { clip } from '../result/limits.ts';
import { messageOf } from '../result/result.ts';
import type { Exploration } from './exploration.ts';
import { inferTools, type Proposal } from './infer/index.ts';
import type { Probe } from './probes/probe.ts';

const MOST_TICKED = 30;
const MOST_DRAFTS = 60;
/** Below this, a tool is offered but left for the person to choose. */
const TICKED_WORTH = 0.45;

/** A replay holds for every recipe that does the same, whatever it has come to be called. */
export function replayKey({ view, steps, outcome }: Recipe): string {
  return hashData([view.url, steps, outcome]).slice(0, 16);
}

export function proposalsOf(exploration: Exploration): Proposal[] {
  return inferTools(exploration, (recipe) => Boolean(exploration.replays[replayKey(recipe)]?.error)).slice(
    0,
    MOST_DRAFTS,
  );
}

function replayOf({ replays }: Exploration, { recipe, candidate }: Proposal): { error?: string } | undefined {
  return candidate.isProven ? {} : replays[replayKey(recipe)];
}

function deservesReplay({ recipe, candidate }: Proposal): boolean {
  return recipe.risk !== 'dangerous' && !candidate.unproven && candidate.worth >= TICKED_WORTH;
}

/** The proposals that are worth offering, and have not been replayed yet. */
export function awaitingReplay(exploration: Exploration): Proposal[] {
  const standing = proposalsOf(exploration).filter(
    (proposal) => deservesReplay(proposal) && !exploration.replays[replayKey(proposal.recipe)]?.error,
  );
  return standing.slice(0, MOST_TICKED).filter((proposal) => !replayOf(exploration, proposal));
}

/** The drafts as they stand, best first. */
export function draftsOf(exploration: Exploration): Draft[] {
  let ticks = 0;
  const drafts = proposalsOf(exploration).map((proposal): Draft => {
    const { recipe } = proposal;
    const replay = replayOf(exploration, proposal);
    if (replay) {
      const proof = replay.error ? 'unproven' : recipe.risk === 'safe' ? 'verified' : 'rehearsed';
      const note = replay.error
        ? `Its replay failed: ${replay.error}`
        : recipe.risk === 'safe'
          ? 'Run for real'
          : 'Replayed with other values';
      recipe.confidence = { score: scoreOf(recipe, proof), proof, evidence: [...recipe.confidence.evidence, note] };
    }
    const caution = proposal.candidate.judgement?.caution;
    const ticked = deservesReplay(proposal) && !caution && !replay?.error && ticks < MOST_TICKED;
    ticks += Number(ticked);
    return { recipe, ticked, ...(caution && { caution }), source: 'explored' };
  });
  return drafts.sort((first, second) => Number(second.ticked) - Number(first.ticked));
}

/** Replays a draft with other values: a read for real, a write in rehearsal. It gives what went wrong, if anything did. */
export async function replay(
  { bench, exploration }: Probe,
  { recipe, candidate }: Proposal,
): Promise<string | undefined> {
  const { setup } = candidate.place;
  if (setup) await bench.goTo(candidate.place);
  else await bench.rehearsal.reset();
  bench.forget();
  try {
    const args = checkArguments(recipe, { ...sampleArguments(recipe, 7), ...candidate.variation });
    const options = {
      app: exploration.app,
      recipe,
      args,
      signal: bench.run.signal,
      rehearsal: true,
      inPlace: Boolean(setup),
      stepMs: bench.run.stepMs * 2,
    };
    const { result } = await runRecipe(bench.tab, options);
    if (!result.success) return clip(result.error, 200);
    if (result.changed === false) return 'it found nothing to change';
    const returned = JSON.stringify(result.items ?? []);
    const missing = candidate.expects?.find((key) => !returned.includes(JSON.stringify(key.slice(0, 60)).slice(1, -1)));
    const isUnfiltered =
      candidate.effect === 'search' &&
      Number(result.total) > (candidate.expects?.length ?? 0) &&
      (candidate.expects?.length ?? 0) < 10;
    return missing === undefined && !isUnfiltered ? undefined : 'it returned other rows than the page showed';
  } catch (error) {
    return clip(messageOf(error), 200);
  }
}
