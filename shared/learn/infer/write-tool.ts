import { actionOf } from '../../language/actions.ts';
import { segmentsOf } from '../../recipe/address.ts';
import { type Judgement, judgeWrite } from '../../risk/write.ts';
import { reachesServer } from '../held-writes.ts';
import { CLUE_WEIGHTS, type Clue } from '../nouns.ts';
import type { HeldWrite, WriteObservation } from '../observation.ts';
import { isIdentifier } from '../routes.ts';
import { VERB_BY_STATE } from '../toggles.ts';
import { type Address, addressOf, type Candidate, entityOf, type Knowledge } from './candidate.ts';
import { mainWrite, outcomeOf } from './outcome.ts';
import { rowParameters } from './rows.ts';

export interface WriteTool extends Omit<Candidate, 'name' | 'description' | 'effect' | 'entity'> {
  address: Address;
  /** The kind of record that it acts on: its row's, its page's, or the place's around the page. */
  subject?: string;
  /** What the list on its page, and the address that it writes to, call their records. */
  clues: Clue[];
}

/** A lone row may be the one record that happens to be open, so the same tool on a record's own page is better. */
const LONE_ROW = 0.8;

/** What the control showed before it was activated, and what its form and its request showed after. The worse stands. */
function judge({ place, flow, form, danger, state }: WriteObservation, request?: HeldWrite): Judgement {
  if (danger) return { danger };
  // A page that is only a form is titled by what led to it.
  const titles = form ? [form.title, ...(flow.row || place.record ? [] : [place.via])] : [];
  const said = [...titles, ...(flow.asked ?? [])].map((text) => text.replace(flow.row?.key ?? place.record ?? '', ''));
  // A box with no words of its own is known by the state that its row takes on.
  const verb = state !== undefined && Object.hasOwn(VERB_BY_STATE, state) ? [`${VERB_BY_STATE[state]} it`] : [];
  return judgeWrite({ labels: [...flow.labels, ...verb], said, fields: form?.fields, request, page: place.url });
}

/** What forms, actions and toggles have in common. */
export function writeTool(knowledge: Knowledge, observation: WriteObservation): WriteTool {
  const { place, flow, unproven } = observation;
  const address = addressOf(knowledge, place);
  const write = mainWrite(observation);
  const judgement = judge(observation, write);
  const { danger } = judgement;
  const sample = { ...address.sample, ...flow.args };
  const outcome = outcomeOf(observation, { ...sample, record: place.record });
  const segments =
    write && reachesServer(write) && URL.canParse(write.url)
      ? segmentsOf(write.url).filter((each) => !isIdentifier(each) && !Object.values(sample).includes(each))
      : [];
  const listed = knowledge.observations.find(
    (each) => each.kind === 'list' && each.primary && each.place.url === place.url,
  );
  const [first] = outcome;
  // One endpoint may serve every operation, so the path alone identifies a write only where it has several parts.
  const operation =
    first?.check === 'request' && first.path.split('/').length > 2 && !unproven
      ? `${write?.method} ${first.path} ${write?.signature.split(' ')[2] ?? ''}`
      : undefined;
  const { row } = flow;
  return {
    address,
    subject: row ? entityOf(row.clues) : address.record ? entityOf(place.clues) : undefined,
    clues: [
      ...(listed?.kind === 'list' ? listed.clues : place.clues),
      ...segments.slice(-2).map((text) => ({ text, weight: CLUE_WEIGHTS.endpoint })),
    ],
    risk: danger ? 'dangerous' : 'cautious',
    judgement,
    url: address.url,
    properties: { ...rowParameters(flow), ...address.properties },
    required: [...flow.required, ...address.required],
    steps: flow.steps,
    outcome,
    sample,
    variation: row?.other && !observation.state ? { [row.list.key]: row.other } : undefined,
    worth:
      place.weight *
      0.96 ** Math.max(0, flow.labels.length - 1) *
      (danger ? 0.3 : 1) *
      (row && !row.other && !place.setup ? LONE_ROW : 1),
    identity: operation,
    // An address that looks as if it acts may only show a confirmation, and a post from "Next" only the next page.
    unproven: unproven || write?.method === 'GET' || actionOf(flow.labels.at(-1) ?? '') === 'next',
    place,
  };
}
