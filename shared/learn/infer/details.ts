import { DELETES, judgeWrite } from '../../risk/write.ts';
import { spoken } from '../nouns.ts';
import { committing, type DetailObservation } from '../observation.ts';
import { addressOf, type Candidate, entityOf, observed, type ToolKind } from './candidate.ts';
import { outcomeOf } from './outcome.ts';
import { rowParameters } from './rows.ts';

export const detailTools: ToolKind = (knowledge) =>
  observed(knowledge, 'detail').flatMap((observation): Candidate[] => {
    const { place, flow, fields, writes = [] } = observation;
    const address = addressOf(knowledge, place);
    const entity = entityOf(flow.row?.clues ?? place.clues);
    const by = flow.row?.list.key ?? address.record ?? 'id';
    // A record's own page says more than the pages below it.
    const isOwnPage = flow.row !== undefined || /\}\/?$/.test(address.url);
    const reading: Candidate = {
      name: `get_${entity}`,
      description: `Read one ${spoken(entity)} by its ${spoken(by)}. Returns ${fields.map(({ name }) => name).join(', ')}.`,
      effect: 'get',
      entity,
      risk: 'safe',
      url: address.url,
      properties: { ...rowParameters(flow), ...address.properties },
      required: [...flow.required, ...address.required],
      steps: [...flow.steps, { do: 'read', fields }],
      outcome: [],
      sample: { ...address.sample, ...flow.args },
      worth: place.weight * (isOwnPage ? 0.9 : 0.8) * (entity === 'item' && place.weight < 0.8 ? 0.4 : 1),
      isProven: flow.steps.length === 0,
      place,
    };
    return writes.length === 0 ? [reading] : opening(observation, reading);
  });

/** A click that writes is never safe. Where the write is a grave one, the click did not open the record at all. */
function opening({ place, flow, fields, writes = [] }: DetailObservation, reading: Candidate): Candidate[] {
  const judgements = writes.map((request) => judgeWrite({ labels: [], request, page: place.url }));
  if (judgements.some(({ danger, caution }) => danger || caution === DELETES)) return [];
  return [
    {
      ...reading,
      name: `open_${reading.entity}`,
      description: `${reading.description} The app stores something when one is opened, such as that it has been read.`,
      effect: 'act',
      risk: 'cautious',
      judgement: { caution: 'opening a record writes' },
      // Where a click is enough, a double click would write twice.
      worth: reading.worth / writes.length,
      steps: [...committing(flow).steps, { do: 'read', fields }],
      outcome: outcomeOf({ kind: 'write', place, flow, writes }, reading.sample),
    },
  ];
}
