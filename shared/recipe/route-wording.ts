import { clip } from '../result/limits.ts';
import type { DirectRoute, Entry, Part, Read, RequestTemplate } from './direct-route.ts';

const LONGEST_VALUE = 100;
/** These say nothing of what a request does. */
const USUAL_HEADER = /^(accept(-language)?|content-type|x-requested-with)$/;

/** A direct route in plain words, one line for each request. */
export function describeRoute({ reads, write }: DirectRoute): string[] {
  const lines = reads.map(describeRead);
  if (write?.form) {
    const { action, button, controls } = write.form;
    const set = controls.map(
      ({ name, value }) => `${name} = ${wordPart(typeof value === 'object' ? value : String(value))}`,
    );
    const values = [...set, ...valuesOf(write.request.entries)].join(', ');
    lines.push(`send its ${button ? `"${button}" ` : ''}form to ${action}${values && `, with ${values}`}`);
  } else if (write) lines.push(`send ${describeRequest(write.request)}`);
  return lines.map((line, index) => (index === 0 ? `Or directly, with no page loaded: ${line}` : `Then ${line}`));
}

function describeRead({ request, row, gives = {} }: Read): string {
  const purposes = [...(row ? [`the one row {${row.param}}`] : []), ...Object.keys(gives).slice(0, 4)];
  return `read ${request ? describeRequest(request) : 'the HTML of that page'}${purposes.length > 0 ? `, for ${purposes.join(', ')}` : ''}`;
}

function describeRequest({ method, origin = '', entries }: RequestTemplate): string {
  const path = entries.flatMap(({ at, parts }) => (at[0] === 'path' ? parts.map(wordPart).join('') : []));
  const values = valuesOf(entries).join(', ');
  return `${method} ${origin}/${path.join('/')}${values && ` with ${values}`}`;
}

function valuesOf(entries: Entry[]): string[] {
  return entries
    .filter(({ at: [place, name] }) => place !== 'path' && !(place === 'header' && USUAL_HEADER.test(String(name))))
    .map(({ at, parts, unless }) => {
      const name = at.slice(1).filter((key) => typeof key === 'string');
      const value = clip(parts.map(wordPart).join('').replace(/\s+/g, ' '), LONGEST_VALUE);
      return `${name.join('.') || 'value'} = ${value}${unless ? ` if {${unless}} is not given` : ''}`;
    });
}

function wordPart(part: Part): string {
  if (typeof part === 'string') return part;
  if ('fixed' in part) return JSON.stringify(part.fixed);
  if ('param' in part) return `{${part.param}}${part.escape === 'slug' ? ' as a slug' : ''}`;
  if ('found' in part) return `the ${part.found} just read`;
  if ('kept' in part && part.kept === 'header') return `the ${part.name} that the app last sent`;
  if ('kept' in part) return `the ${part.kept === 'cookie' ? 'cookie' : 'stored'} ${part.name}`;
  return part.fresh === 'uuid' ? 'a new id' : 'the present time';
}
