import { spoken } from '../nouns.ts';
import { addressOf, type Candidate, entityOf, observed, type ToolKind } from './candidate.ts';
import { rowParameters } from './rows.ts';

export const detailTools: ToolKind = (knowledge) =>
  observed(knowledge, 'detail').map(({ place, flow, fields }): Candidate => {
    const address = addressOf(knowledge, place);
    const entity = entityOf(flow.row?.clues ?? place.clues);
    const by = flow.row?.list.key ?? address.record ?? 'id';
    // A record's own page says more than the pages below it.
    const isOwnPage = flow.row !== undefined || /\}\/?$/.test(address.url);
    return {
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
  });
