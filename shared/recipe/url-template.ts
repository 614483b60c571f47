import { escapePattern } from '../language/words.ts';
import { RoteError } from '../result/result.ts';
import { decodeSegment } from './address.ts';

/** `{name}` is one segment or value; `{name*}` may span slashes. */
const VARIABLE = /\{([a-z][a-z0-9_]*)(\*?)\}/g;

export function variablesOf(template: string): string[] {
  return [...template.matchAll(VARIABLE)].map((match) => match[1] as string);
}

/** Fills a template with encoded values. A query pair whose variable has no value is left out. */
export function expandUrl(origin: string, template: string, values: Record<string, unknown>): string {
  const isGiven = (pair: string): boolean => variablesOf(pair).every((name) => values[name] !== undefined);
  const trimmed = template.replace(/\?([^#]*)/g, (_whole, query: string) => {
    const pairs = query.split('&').filter(isGiven);
    return pairs.length > 0 ? `?${pairs.join('&')}` : '';
  });
  const filled = trimmed.replace(VARIABLE, (_whole, name: string, spans: string, at: number) => {
    const value = String(values[name] ?? '');
    const parts = spans ? value.split('/') : [value];
    const inQuery = /\?[^#]*$/.test(trimmed.slice(0, at));
    // A browser folds these segments away, which would lead to another page than the one named.
    if (!inQuery && parts.some((part) => /^\.{0,2}$/.test(part))) {
      throw new RoteError('invalid_input', `"${name}" cannot be "${value}".`, 'Give the name or number of a record.');
    }
    return parts.map((part) => encodeURIComponent(part.toWellFormed())).join('/');
  });
  return new URL(origin + filled).href;
}

/** The values that make a template into the start of an address, which `ending` must follow. */
export function matchUrl(template: string, address: string, ending: string = ''): Record<string, string> | undefined {
  const parts = template
    .split(/(\{\w+\*?\})/)
    .map((part) =>
      variablesOf(part).length === 0 ? escapePattern(part) : `([^${part.endsWith('*}') ? '' : '/'}?#&]+)`,
    );
  const values = new RegExp(`^(?:https?://[^/]+)?${parts.join('')}${ending}`).exec(address)?.slice(1);
  return (
    values && Object.fromEntries(variablesOf(template).map((name, index) => [name, decodeSegment(values[index] ?? '')]))
  );
}

/** Whether two URLs show the same view: the order of the query, a closing slash and an empty hash route do not count. */
export function isSameView(first: string, second: string): boolean {
  return URL.canParse(first) && URL.canParse(second) && canonical(first) === canonical(second);
}

function canonical(address: string): string {
  const url = new URL(address);
  url.searchParams.sort();
  const hash = url.hash.replace(/^#!?\/?$/, '');
  return `${url.origin}${url.pathname.replace(/\/$/, '')}?${url.searchParams}${hash}`;
}
