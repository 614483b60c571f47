import type { App } from '../../recipe/app.ts';
import type { Arguments, Effect, Parameter, Risk } from '../../recipe/recipe.ts';
import type { Check, Step } from '../../recipe/step.ts';
import type { Judgement } from '../../risk/write.ts';
import { type Clue, chooseNoun, spoken } from '../nouns.ts';
import type { Observation, Place } from '../observation.ts';
import { type Routes, routeFor } from '../routes.ts';

export interface Knowledge {
  app: App;
  routes: Routes;
  language?: string;
  observations: Observation[];
}

/** A tool that the observations support, before it is compared with the others. */
export interface Candidate {
  name: string;
  description: string;
  effect: Effect;
  entity: string;
  risk: Risk;
  /** Why it is dangerous, or why it starts unticked and at Ask. */
  judgement?: Judgement;
  url: string;
  properties: Record<string, Parameter>;
  required: string[];
  steps: Step[];
  outcome: Check[];
  sample: Arguments;
  /** Replaces sample values when it is validated, such as another row's key. */
  variation?: Arguments;
  /** Keys of the rows that a read must return. */
  expects?: string[];
  /** From 0 to 1: how much a person is likely to want it. */
  worth: number;
  /** Candidates with one identity do the same thing, whatever they are called. */
  identity?: string;
  unproven?: boolean;
  /** Exploring has done all that it does, for real, so a replay would show nothing new. */
  isProven?: boolean;
  place: Place;
}

/** One kind of tool. It is pure: observations in, candidates out. */
export type ToolKind = (knowledge: Knowledge) => Candidate[];

export function observed<Kind extends Observation['kind']>(
  { observations }: Knowledge,
  kind: Kind,
): Extract<Observation, { kind: Kind }>[] {
  return observations.filter((each): each is Extract<Observation, { kind: Kind }> => each.kind === kind);
}

export function entityOf(clues: Clue[]): string {
  return chooseNoun(clues) ?? 'item';
}

export interface Address extends Pick<Candidate, 'url' | 'properties' | 'required' | 'sample'> {
  /** The parameter that names the page's record. */
  record?: string;
  /** What the place that the page lies in is called. */
  container?: string;
}

/** A place as a view, with its URL variables as parameters. */
export function addressOf({ routes }: Knowledge, place: Place): Address {
  const { template, variables } = routeFor(routes, place.url);
  const address: Address = { url: template, properties: {}, required: [], sample: {} };
  const record = variables.findLast(({ kind }) => kind === 'record');
  for (const variable of variables) {
    const { name, value, kind } = variable;
    const subject = variable === record ? entityOf(place.clues) : variable.noun;
    const what =
      kind === 'record' && subject && subject !== name
        ? `${spoken(subject)}'s ${spoken(name.replace(`${subject}_`, ''))}`
        : spoken(name);
    address.sample[name] = value;
    address.properties[name] = {
      type: 'string',
      description: `The ${what}, as in the page's URL`,
      ...(kind === 'place' && { default: value }),
    };
    if (kind === 'record') address.required.push(name);
    else address.container = variable.noun || name;
  }
  return { ...address, record: record?.name };
}
