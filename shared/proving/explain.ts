import { WINDOW_PARAMETERS } from '../direct/coverage.ts';
import { isEmpty, isHolder, isSame, keysOf, nameAt, valueAt } from '../direct/data.ts';
import { formatOf } from '../direct/message.ts';
import { fold } from '../language/words.ts';
import { type App, originOf } from '../recipe/app.ts';
import {
  type Entry,
  type Part,
  type Path,
  type Plain,
  type RequestTemplate,
  requestSchema,
} from '../recipe/direct-route.ts';
import { MARKER } from '../recipe/marker.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { readRequest } from '../requests/bodies.ts';
import { ID } from '../requests/keys.ts';
import { namesSecret } from '../trace/secrets.ts';
import type { Needs } from './needs.ts';
import { both, type Observation, type Pair, type Seen } from './observe.ts';
import { isNewId, isSameName, piecesOf, type Side, type Sought, wholeSource } from './parts-of.ts';
import { isOnRecord, type Source, verbatimParameters } from './sources.ts';
import { Hopeless, Unplaced, Unproven } from './unproven.ts';

/** Says of each value in a request where it comes from. A value that nothing explains costs the route. */

export interface Evidence {
  app: App;
  recipe: Recipe;
  runs: Pair<Observation>;
  sources: Source[];
  needs: Needs;
}

const SIDES: Side[] = [0, 1];
const SHORTEST_SECRET = 6;
const PERSON_KEY = /user|owner|assignee|author|member|creator/i;
const ABOUT_SELF = /\b(me|self|whoami|viewer|profile|session|account|user)\b|(current|active)[_-]?(user|admin)/i;

/** Whether it comes from where an app says who is signed in. */
export function isAboutSelf({ part, spot, exchange, isOfRecord }: Source): boolean {
  const path = (spot && 'path' in spot && spot.path) || [];
  const place =
    part && 'kept' in part
      ? [part.name, ...(part.path ?? [])]
      : [...(exchange ? namesOf(exchange.seen[0]) : []), ...path];
  return !isOfRecord && place.every((key) => typeof key === 'string') && ABOUT_SELF.test(place.join(' '));
}

function namesOf(seen: Seen): unknown[] {
  return [...seen.message.path.slice(-2), readRequest(seen).operation ?? ''];
}

export class Explainer {
  /** The values and ids that the request held in both runs, and that no source explains. */
  readonly constants: unknown[] = [];
  private readonly sources: Source[];

  /** Only the reads before `order` have been answered. `base` is what a form holds by itself. */
  constructor(
    private readonly evidence: Evidence,
    order: number,
    private readonly isWrite: boolean = false,
    private readonly base?: Pair<unknown>,
  ) {
    this.sources = evidence.sources.filter(({ exchange }) => !exchange || exchange.order < order);
  }

  /** `paths` are the parts of the message to explain. */
  templateOf(seen: Pair<Seen>, paths: Path[] = [['path'], ['query'], ['header'], ['body']]): RequestTemplate {
    const [method, origin, format] = [seen[0].method, new URL(seen[0].url).origin, formatOf(seen[0])];
    if (method !== seen[1].method || format !== formatOf(seen[1]))
      throw new Unproven('its two runs sent different requests');
    const entries = paths.flatMap((at) =>
      this.entriesAt(
        at,
        both(seen, ({ message }) => valueAt(message, at)),
      ),
    );
    const template = requestSchema.safeParse({
      method,
      ...(origin !== originOf(this.evidence.app) && { origin }),
      ...(format && { format }),
      entries,
    });
    if (!template.success) throw new Unproven('its request is of a kind or size that a route cannot hold');
    return template.data;
  }

  private entriesAt(at: Path, values: Pair<unknown>): Entry[] {
    const present = values.filter((value) => value !== undefined);
    if (present.length === 0) return [];
    const keys = [...new Set(present.flatMap(keysOf))];
    if (keys.length === 0 || !present.every(isHolder)) return this.leafAt(at, values);
    const copied =
      at[0] === 'body' && wholeSource({ name: nameAt(at), values, sides: SIDES }, this.sources, this.evidence.needs);
    if (copied) return [{ at, parts: [this.evidence.needs.use(copied)] }];
    const empty = present.find(isEmpty);
    return [
      ...(empty ? [{ at, parts: [{ fixed: empty as Plain }] }] : []),
      ...keys.flatMap((key) =>
        this.entriesAt(
          [...at, key],
          both(values, (value) => valueAt(value, [key])),
        ),
      ),
    ];
  }

  private leafAt(at: Path, values: Pair<unknown>): Entry[] {
    const name = nameAt(at.slice(1));
    const isEverywhere = !values.includes(undefined);
    const sought = { name, values, sides: SIDES };
    // What holds in both runs comes first: a number that was given in one may equal the record's id there.
    const steady = isEverywhere ? this.spell(at, sought) : undefined;
    if (steady) return [steady];
    for (const side of SIDES.filter((each) => values[each] !== undefined)) {
      const spelled = this.spell(at, { name, values, sides: [side] });
      const own = this.givenOnlyIn(side).find((param) => spelled?.parts.some((part) => isPartOf(part, param)));
      if (spelled && own) return [{ ...spelled, when: own }, ...this.otherwise(at, values, side ? 0 : 1, own)];
    }
    const entry = isEverywhere ? this.choiceAt(at, sought) : undefined;
    if (entry) return [entry];
    for (const side of SIDES.filter((each) => values[each] !== undefined)) {
      const chosen = this.choiceAt(at, { name, values, sides: [side] });
      if (chosen?.when) return [chosen, ...this.otherwise(at, values, side ? 0 : 1, chosen.when)];
    }
    return [this.companionAt(at, values)];
  }

  /** One run alone shows only where a given value went, not what is fixed or read. */
  private spell(at: Path, sought: Sought): Entry | undefined {
    const { needs, recipe } = this.evidence;
    const { values, sides } = sought;
    const [lead = 0] = sides;
    const isAlone = sides.length === 1;
    const sources = isAlone ? this.sources.filter(({ exchange }) => !exchange) : this.sources;
    const whole = wholeSource(sought, sources, needs) ?? (isAlone ? undefined : this.ownIdIn(at, values));
    if (whole) {
      const type = typeof values[lead];
      const isRetyped =
        at[0] === 'body' && type !== typeof whole.values[lead] && (type === 'string' || type === 'number');
      return { at, parts: [needs.use(whole)], ...(isRetyped && { type }) };
    }
    if (isNewId(sought) && (at[0] === 'header' || (this.isWrite && !isOnRecord(recipe))))
      return { at, parts: [{ fresh: 'uuid' }] };
    const pieces = sides.every((side) => typeof values[side] === 'string') ? piecesOf(sought, sources) : undefined;
    if (pieces?.some((piece) => typeof piece !== 'string'))
      return {
        at,
        parts: pieces.map((piece) => (typeof piece === 'string' ? this.checked(at, piece, true) : needs.use(piece))),
      };
    if (!isAlone && this.isHeard(at, values)) return { at, parts: [{ kept: 'header', name: sought.name }] };
    return !isAlone && isSame(...values) ? { at, parts: [this.constant(at, values[0])] } : undefined;
  }

  /** A token that only the app's memory holds goes with its reads too, and can be heard there. */
  private isHeard([place, key]: Path, values: Pair<unknown>): boolean {
    const name = String(key);
    const wasSent = (side: Side): boolean =>
      this.evidence.runs[side].reads.some(({ headers }) => headers[name] === values[side]);
    return place === 'header' && namesSecret(name) && SIDES.every(wasSent);
  }

  /** Another person may use the tool, so their id is read where the app gives it. */
  private ownIdIn(at: Path, values: Pair<unknown>): Source | undefined {
    if (!PERSON_KEY.test(at.join()) || !ID.test(String(values[0]))) return undefined;
    return this.sources.find(
      (source) => /id$/i.test(source.name) && isAboutSelf(source) && isSame(source.values, values),
    );
  }

  /** What the app sends for a choice is known by its name or its value. A read's rows prove any other. */
  private choiceAt(at: Path, { name, values, sides }: Sought): Entry | undefined {
    const { recipe, runs } = this.evidence;
    const given = (param: string): Pair<unknown> => both(runs, ({ args }) => args[param]);
    const varied = Object.keys(recipe.parameters.properties).filter(
      (param) =>
        !verbatimParameters(recipe).includes(param) &&
        !WINDOW_PARAMETERS.includes(param) &&
        !isSame(...given(param)) &&
        SIDES.every((side) => sides.includes(side) === (given(param)[side] !== undefined)),
    );
    const isSpelled = (param: string): boolean =>
      sides.every(
        (side) => typeof values[side] === 'string' && fold(values[side]) === fold(String(given(param)[side])),
      );
    const [param, ...others] = varied.filter(
      (each) =>
        isSameName(name.replace(/_?ids?$/i, ''), each) || isSpelled(each) || (!this.isWrite && varied.length === 1),
    );
    if (!param || others.length > 0 || sides.some((side) => isHolder(values[side]) || isHolder(given(param)[side])))
      return undefined;
    const choices = sides.map((side): [Plain, Plain] => [
      given(param)[side] as Plain,
      this.checked(at, values[side] as Plain),
    ]);
    return { at, parts: [{ param, choices }], ...(sides.length === 1 && { when: param }) };
  }

  /** What is sent in a parameter's place where it is not given. A record must get its own value back. */
  private otherwise(at: Path, values: Pair<unknown>, side: Side, unless: string): Entry[] {
    const value = values[side];
    if (value === undefined || (this.base && isSame(valueAt(this.base[side], at), value))) return [];
    if (!this.isWrite || this.evidence.recipe.intent.effect !== 'update') {
      // A page may fill a field from another, as it does a slug from a name.
      const derived =
        MARKER.test(String(value).toLowerCase()) && this.spell(at, { name: nameAt(at), values, sides: [side] });
      return [{ ...(derived || { at, parts: [this.constant(at, value)] }), unless }];
    }
    const fitting = this.sources.filter((source) => source.isOfRecord && source.values[side] === value);
    const named = fitting.filter((source) => isSameName(source.name, nameAt(at)));
    const [own, ...others] =
      named.length > 0 || typeof value !== 'string' || !/\p{L}{3}/u.test(value) ? named : fitting;
    if (!own) throw new Unproven(`nothing shows where ${nameAt(at)} comes from when it is left as it is`);
    for (const other of others) this.evidence.needs.hold(other, this.evidence.needs.use(own));
    return [{ at, parts: [this.evidence.needs.use(own)], unless }];
  }

  /** A fixed value that is sent only beside the one parameter that tells the runs apart, or only without it. */
  private companionAt(at: Path, values: Pair<unknown>): Entry {
    const side = values[0] === undefined ? 1 : 0;
    const [param, ...others] = SIDES.flatMap((each) => this.givenOnlyIn(each));
    if (
      !values.includes(undefined) ||
      !param ||
      others.length > 0 ||
      (this.isWrite && isOnRecord(this.evidence.recipe))
    )
      throw new Unproven(`nothing explains its ${at.join('.')}`);
    const condition = this.givenOnlyIn(side).includes(param) ? 'when' : 'unless';
    return { at, parts: [this.constant(at, values[side])], [condition]: param };
  }

  private givenOnlyIn(side: Side): string[] {
    const { runs } = this.evidence;
    const isOwn = (param: string): boolean =>
      runs[side ? 0 : 1].args[param] === undefined && !WINDOW_PARAMETERS.includes(param);
    return Object.keys(runs[side].args).filter(isOwn);
  }

  private constant(at: Path, value: unknown): Part {
    if (isHolder(value) && !isEmpty(value)) throw new Unproven(`its ${at.join('.')} has no one shape`);
    if (at[0] === 'body' || at[0] === 'query' || (at[0] === 'path' && ID.test(String(value))))
      this.constants.push(value);
    return typeof value === 'string' ? this.checked(at, value) : { fixed: this.checked(at, value as Plain) };
  }

  /** A route holds no secret, nothing that was made up, and no day that time will pass. */
  private checked<Value extends Plain>(at: Path, value: Value, isPiece: boolean = false): Value {
    const { recipe, runs } = this.evidence;
    const text = String(value);
    const isNamedSecret =
      namesSecret(nameAt(at)) && text.length >= SHORTEST_SECRET && !(isPiece && /^[a-z]+ $/i.test(text));
    const isSecret =
      isNamedSecret ||
      /eyJ[\w-]{8,}\./.test(text) ||
      runs[0].secrets.some((secret) => secret.length >= SHORTEST_SECRET && text.includes(secret));
    if (isSecret) throw new Hopeless(`nothing shows where the app keeps its ${nameAt(at)}`);
    const [marker] = MARKER.exec(text.toLowerCase()) ?? [];
    if (marker) {
      const holds = (param: string): boolean => runs.some(({ args }) => String(args[param]).includes(marker));
      throw new Unplaced(
        Object.keys(recipe.parameters.properties).filter(holds),
        `the page rewrites what it puts in ${nameAt(at)}`,
      );
    }
    const isDay = at[0] !== 'header' && /(?<!\d)(20\d\d-[01]\d-[0-3]\d|[12]\d{9}(\d{3})?)(?![\da-f])/.test(text);
    if (isDay && !recipe.view.url.includes(text)) throw new Unproven(`its ${nameAt(at)} may depend on the day`);
    return value;
  }
}

export function isPartOf(part: Part, param: string): boolean {
  return typeof part === 'object' && 'param' in part && part.param === param;
}
