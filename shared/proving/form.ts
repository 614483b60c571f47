import { agrees, isSame, keysOf, valueAt } from '../direct/data.ts';
import { Unfit } from '../direct/detour.ts';
import type { LightTab } from '../direct/light-tab.ts';
import { addressOf, formatOf, grouped, type Message, type Pairs } from '../direct/message.ts';
import { namedRow } from '../direct/passage.ts';
import { submissionOf } from '../direct/requests.ts';
import { applies } from '../engine/context.ts';
import { fold } from '../language/words.ts';
import type { FormShown } from '../page/inert-form.ts';
import { decodeSegment } from '../recipe/address.ts';
import type { DirectRoute, FormTemplate, Path } from '../recipe/direct-route.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { picksRow } from '../recipe/step.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { targetsOf } from '../recipe/walk.ts';
import { type Evidence, Explainer } from './explain.ts';
import { both, type Pair, type Seen } from './observe.ts';
import type { Exchange } from './sources.ts';
import { Unproven } from './unproven.ts';

/** A write that is a form of the server's, with the few values that the page's scripts add to it. */

type Write = NonNullable<DirectRoute['write']>;

/** Undefined where the page has no form that leads to the write's address. */
export async function formWrite(
  light: LightTab,
  evidence: Evidence,
  page: Exchange,
  sent: Pair<Seen>,
): Promise<Write | undefined> {
  const { recipe, runs, needs } = evidence;
  if (sent[0].method !== 'POST' || formatOf(sent[0]) === 'json') return undefined;
  await light.show(page.seen[0].url, page.seen[0].answer);
  const row = page.row && namedRow({ recipe, args: runs[0].args });
  const inRow = row && chooseForm(await light.page.formsShown(row), recipe, sent[0]);
  const chosen = inRow ?? chooseForm(await light.page.formsShown(), recipe, sent[0]);
  if (!chosen) return undefined;
  const [segments, others] = both(sent, ({ url }) => new URL(url).pathname.split('/'));
  const variables = variablesOf(recipe.view.url).map((name) => String(runs[0].args[name]));
  const form: FormTemplate = {
    ...(inRow && { inRow: true }),
    action: segments
      .map((segment, index) =>
        segment === others[index] && !variables.includes(decodeSegment(segment)) ? segment : '*',
      )
      .join('/'),
    ...(chosen.button !== undefined && { button: chosen.button }),
    controls: controlsOf(evidence, chosen.settable),
  };
  const base = await ownValuesOf(light, evidence, page, form);
  const changed = changedPaths(base, sent);
  const isLeftOut = (at: Path): boolean =>
    at[0] === 'body' && sent.every(({ message }) => valueAt(message, at) === undefined);
  const explainer = new Explainer(evidence, Number.POSITIVE_INFINITY, true, base);
  const request = explainer.templateOf(sent, [['header'], ...changed.filter((at) => !isLeftOut(at))]);
  const overwrites = request.entries.find(
    ({ at, parts }) =>
      at[0] === 'body' && chosen.names.includes(String(at[1])) && parts.every((part) => typeof part === 'string'),
  );
  if (overwrites && recipe.intent.effect === 'update')
    throw new Unproven(`a script sets its ${overwrites.at[1]}, perhaps from the record`);
  const without = changed.filter(isLeftOut).map(([, name]) => String(name));
  needs.read(page);
  return {
    request,
    form: { ...form, ...(without.length > 0 && { without }) },
    ...(sent[0].navigation && { navigates: true }),
  };
}

/** What the form itself sends in each run. A control that only works with its script is left to be explained like any value. */
async function ownValuesOf(
  light: LightTab,
  evidence: Evidence,
  page: Exchange,
  form: FormTemplate,
): Promise<Pair<Message>> {
  const { recipe, runs } = evidence;
  const sentIn = async (side: 0 | 1): Promise<Message> => {
    await light.show(page.seen[side].url, page.seen[side].answer);
    const { url, values } = await submissionOf({ light, recipe, args: runs[side].args }, form);
    const pairs = values.map(([name, value]): Pairs[number] => [name, value?.replaceAll('\r\n', '\n') ?? null]);
    return { ...addressOf(url), body: grouped(pairs) };
  };
  try {
    return [await sentIn(0), await sentIn(1)];
  } catch (error) {
    const unfit = form.controls.find(
      ({ name, value }) => error instanceof Unfit && name === error.control && typeof value === 'object',
    );
    if (!unfit) throw error;
    form.controls = form.controls.filter((control) => control !== unfit);
    return ownValuesOf(light, evidence, page, form);
  }
}

function changedPaths(base: Pair<Message>, sent: Pair<Seen>): Path[] {
  const messages = [...base, ...sent.map(({ message }) => message)];
  const isKept = (at: Path, side: 0 | 1): boolean => {
    const [own, theirs] = [valueAt(base[side], at), valueAt(sent[side].message, at)];
    // The guard reports an empty file field as an empty text.
    return isSame(own, theirs) || (isSame(own, [null]) && agrees(valueAt(theirs, [0]), null) && theirs !== undefined);
  };
  return (['query', 'body'] as const)
    .flatMap((part) => [...new Set(messages.flatMap((message) => keysOf(message[part])))].map((name) => [part, name]))
    .filter((at) => !isKept(at, 0) || !isKept(at, 1));
}

/** The form with the most of the write's names, and the button that was pressed. That may go or change with a record's state. */
function chooseForm(
  forms: FormShown[],
  { steps, intent }: Recipe,
  sent: Seen,
): (Omit<FormShown, 'ways'> & { button?: string }) | undefined {
  const [pressed] = steps.filter(({ commits }) => commits).flatMap(targetsOf);
  const byRole = pressed?.locators.find((locator) => locator.by === 'role');
  const labels = [pressed?.fingerprint?.name, pressed?.fingerprint?.text, byRole?.name].flatMap((label) =>
    label ? fold(label) : [],
  );
  const sentAs = (name: string = ''): unknown => valueAt(sent.message, ['body', name]);
  const candidates = forms.flatMap(({ ways, ...form }) => {
    const leading = ways.filter(({ url }) => new URL(url).pathname === new URL(sent.url).pathname);
    const way =
      leading.find(({ name, value }) => name && [sentAs(name)].flat().includes(value)) ??
      leading.find(({ button }) => button && labels.includes(fold(button))) ??
      leading.find(({ button }) => button === undefined && /^(create|update)$/.test(intent.effect));
    return way ? [{ ...form, button: way.button }] : [];
  });
  const shared = ({ names }: { names: string[] }): number => names.filter((name) => sentAs(name) !== undefined).length;
  return candidates.sort((one, other) => shared(other) - shared(one))[0];
}

/** A step with a fixed value may have changed nothing in either record, so its control must be known. */
function controlsOf({ recipe: { steps }, runs }: Evidence, names: string[]): FormTemplate['controls'] {
  return steps.flatMap((step) => {
    if (!(step.do === 'fill' || step.do === 'select' || step.do === 'set_checked') || picksRow(step)) return [];
    if (('whenOn' in step && step.whenOn) || !runs.some(({ args }) => applies(step, args))) return [];
    const name = step.target.fingerprint?.attributes?.name ?? '';
    if (names.includes(name)) return [{ name, value: step.value }];
    if (typeof step.value !== 'object') throw new Unproven(`its form has no field for ${step.target.description}`);
    return [];
  });
}
