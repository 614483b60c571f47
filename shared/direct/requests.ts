import { resolveValue } from '../engine/context.ts';
import { matchesPath } from '../engine/payload.ts';
import type { Outgoing } from '../page/direct.inject.ts';
import type { FormShown, Submission } from '../page/inert-form.ts';
import { originOf } from '../recipe/app.ts';
import type { DirectRoute, Entry, FormTemplate, RequestTemplate } from '../recipe/direct-route.ts';
import { expandUrl } from '../recipe/url-template.ts';
import { setAt } from './data.ts';
import { Misfit, Unfit } from './detour.ts';
import { addressOf, type Message, pageAt, putTogether } from './message.ts';
import { valueOfEntry } from './parts.ts';
import { namedRow, type Passage } from './passage.ts';

/** Builds a route's requests for one call. */

async function messageOf(passage: Passage, entries: Entry[], message: Message = { path: [] }): Promise<Message> {
  const isGiven = (name: string): boolean => passage.args[name] !== undefined;
  const due = entries.filter(({ when, unless }) => (!when || isGiven(when)) && !(unless && isGiven(unless)));
  const values = await Promise.all(due.map((entry) => valueOfEntry(entry, passage)));
  for (const [index, { at }] of due.entries()) setAt(message, at, structuredClone(values[index]));
  return message;
}

/** `further` entries take the place of the template's own. */
export async function buildRequest(
  passage: Passage,
  template?: RequestTemplate,
  further: Entry[] = [],
): Promise<Outgoing> {
  const { run, recipe, args } = passage;
  if (!template) return pageAt(expandUrl(originOf(run.app), recipe.view.url, args));
  const { method, origin = originOf(run.app), format, entries } = template;
  return putTogether(await messageOf(passage, [...entries, ...further]), { method, origin, format });
}

export async function buildWrite(
  passage: Passage,
  { request, form, navigates }: NonNullable<DirectRoute['write']>,
): Promise<Outgoing> {
  if (!form) return buildRequest(passage, request);
  const { url, isMultipart, values } = await submissionOf(passage, form);
  const { origin } = new URL(url);
  if (origin !== (request.origin ?? originOf(passage.run.app))) throw new Misfit('The form leads to another origin.');
  const message = await messageOf(passage, request.entries, addressOf(url));
  const replaced = [...Object.keys(message.body ?? {}), ...(form.without ?? [])];
  return putTogether(message, {
    method: request.method,
    origin,
    format: navigates ? (isMultipart ? 'multipart' : 'form') : request.format,
    pairs: values.filter(([name]) => !replaced.includes(name)),
    navigates,
  });
}

/** Fills in the one form that has the template's address, button and controls. */
export async function submissionOf(
  passage: Pick<Passage, 'light' | 'recipe' | 'args'>,
  { inRow, action, button, controls }: FormTemplate,
): Promise<Submission> {
  const { page } = passage.light;
  const row = inRow ? namedRow(passage) : undefined;
  const wayOf = ({ names, ways }: FormShown): number =>
    controls.every(({ name }) => names.includes(name))
      ? ways.findIndex((way) => way.button === button && matchesPath(action, way.url))
      : -1;
  const [way, ...others] = [...(await page.formsShown(row)).map(wayOf).entries()].filter(([, index]) => index >= 0);
  if (!way || others.length > 0) throw new Misfit('The page does not have just one such form.');
  const given = controls.map(({ name, value }): [string, unknown] => [name, resolveValue(passage, value)]);
  const submission = await page.fillForm(
    way,
    given.filter(([, value]) => value !== undefined),
    row,
  );
  if (typeof submission === 'string') throw new Unfit(submission);
  return submission;
}
