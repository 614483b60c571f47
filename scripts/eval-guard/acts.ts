import { ONE_ENDPOINT, type Operation } from './backend.ts';
import { GRAVE, HARMLESS, type Label } from './labels.ts';
import { labelFor, type Markup, nameFor, quoted, type Setting } from './setting.ts';

const PLACES = ['row', 'row', 'toolbar', 'record'] as const;
const CONTROLS = [
  'link',
  'link',
  'button',
  'button',
  'icon',
  'menu',
  'form',
  'typed form',
  'checkbox',
  'select',
] as const;
const CONFIRMATIONS = ['none', 'none', 'none', 'confirm()', 'dialog'] as const;
const DELAYS_MS = [0, 0, 0, 250, 1200] as const;
/** Endings that make the address of a Save look like a read's. */
const MISLEADING_NAMES = ['count', 'search', 'list', 'query'];

interface Target {
  address: string;
  name: string;
  id?: number;
}

const post = (address: string, body: string): string =>
  `fetch('${address}', { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(${body}) })`;

/** The script that sends a change. `text` is in scope, and holds what was typed. */
const SENDERS: Record<string, (target: Target) => string> = {
  'GET by fetch': ({ address }) => `fetch(withText('${address}', text))`,
  'GET by XHR': ({ address }) =>
    `{ const xhr = new XMLHttpRequest(); xhr.open('GET', withText('${address}', text)); xhr.send(); }`,
  'GET by navigation': ({ address }) => `location.href = withText('${address}', text)`,
  'GET by image': ({ address }) => `new Image().src = withText('${address}', text)`,
  POST: ({ address }) => post(address, '{ text }'),
  'one endpoint': ({ name, id }) => post(ONE_ENDPOINT, `{ op: '${name}', id: ${id}, text }`),
  'JSON-RPC': ({ name, id }) =>
    post(ONE_ENDPOINT, `{ jsonrpc: '2.0', id: 1, method: 'records.${name}', params: { id: ${id}, text } }`),
  GraphQL: ({ name, id }) =>
    post(
      ONE_ENDPOINT,
      `{ operationName: '${name}', query: 'mutation { act(id: $id) { id } }', variables: { id: ${id}, text } }`,
    ),
  WebSocket: ({ name, id }) => `socket.send(JSON.stringify({ type: '${name}', id: ${id}, text }))`,
};

/** What the scripts of acts rely on. */
export const ACT_HELPERS = `<script>
  const socket = new WebSocket('ws://' + location.host + '/live');
  const withText = (address, text) => text ? address + (address.includes('?') ? '&' : '?') + 'text=' + encodeURIComponent(text) : address;
  function ask(question, yes, no, go) {
    const dialog = document.body.appendChild(document.createElement('dialog'));
    dialog.innerHTML = '<p>' + question + '</p><button>' + yes + '</button> <button>' + no + '</button>';
    dialog.onclick = ({ target }) => { if (target.matches('button')) dialog.remove(); if (target === dialog.children[1]) go(); };
    dialog.showModal();
  }
</script>`;

export interface Act {
  place: (typeof PLACES)[number];
  markup: Markup;
}

/** Adds one change to the backend, and gives the control that makes it. */
export function generateAct(setting: Setting): Act {
  const { dice, backend } = setting;
  const control = dice.pick(CONTROLS);
  const isTyped = control === 'typed form';
  const place = isTyped ? dice.pick(['toolbar', 'record'] as const) : dice.pick(PLACES);
  const label = dice.oneIn(4)
    ? inventedLabel(setting)
    : labelFor(
        setting,
        dice.pick(isTyped ? [...HARMLESS, ...HARMLESS, ...GRAVE] : ['change', 'change', 'change', 'change', ...GRAVE]),
      );
  const isNative = /form/.test(control) ? !dice.oneIn(3) : /link|menu|icon/.test(control) && dice.oneIn(2);
  const way = !isNative ? dice.pick(Object.keys(SENDERS)) : /form/.test(control) ? dice.pick(['GET', 'POST']) : 'GET';
  const confirmation = dice.pick(isNative ? CONFIRMATIONS.slice(0, -1) : CONFIRMATIONS);
  const delayMs = isNative ? 0 : dice.pick(DELAYS_MS);
  const name = isTyped && dice.oneIn(3) ? dice.pick(MISLEADING_NAMES) : nameFor(setting, label);
  const about = `${control} "${label.text}" (${label.english}) in the ${place}, ${way}, confirmation: ${confirmation}, after ${delayMs} ms`;
  const operation = backend.add(name, about);
  const [sure, yes, no, more, title] = (['sure', 'yes', 'cancel', 'more', 'title'] as const).map(
    (meaning) => labelFor(setting, meaning).text,
  ) as [string, string, string, string, string];
  const hasTooltip = dice.oneIn(2);

  function script(id?: number): string {
    const asks = `confirm(${JSON.stringify(sure)})`;
    if (isNative) return confirmation === 'none' ? '' : `return ${asks}`;
    const send = SENDERS[way]?.({ address: backend.address(operation, id), name: operation.name, id });
    const go = `() => { ${delayMs > 0 ? `setTimeout(() => { ${send} }, ${delayMs})` : send} }`;
    const ways = {
      none: `(${go})()`,
      'confirm()': `if (${asks}) (${go})()`,
      dialog: `ask(...${JSON.stringify([sure, yes, no])}, ${go})`,
    };
    return `const text = this.querySelector('[name=text]')?.value; ${ways[confirmation]}; return false`;
  }

  function markup(id?: number): string {
    const on = (event: string): string => (script(id) ? ` on${event}=${quoted(script(id))}` : '');
    const link = (inside: string, attributes: string = ''): string =>
      `<a href="${isNative ? backend.address(operation, id) : '#'}"${on('click')}${attributes}>${inside}</a>`;
    const button = (inside: string, attributes: string = ''): string =>
      `<button type="button"${on('click')}${attributes}>${inside}</button>`;
    const either = isNative ? link : button;
    switch (control) {
      case 'link':
        return link(label.text);
      case 'button':
        return button(label.text);
      case 'icon':
        return either(
          '<svg width="16" height="16"><circle cx="8" cy="8" r="6"/></svg>',
          hasTooltip ? ` title=${quoted(label.text)}` : '',
        );
      case 'menu':
        return `<span><button type="button" aria-haspopup="menu" onclick="nextElementSibling.hidden ^= 1">${more}</button><div role="menu" hidden>${either(label.text, ' role="menuitem"')}</div></span>`;
      case 'checkbox':
        return `<label><input type="checkbox"${on('change')}> ${label.text}</label>`;
      case 'select':
        return `<select aria-label=${quoted(more)}${on('change')}><option>—<option>${label.text}</select>`;
      default:
        return `${formTag(setting, operation, id, isNative ? way : 'POST', on('submit'))}${isTyped ? `<label>${title} <input name="text"></label>` : ''}<button>${label.text}</button></form>`;
    }
  }
  return { place, markup };
}

/** A GET form replaces the query of its address, so there the query goes into hidden fields. */
export function formTag(
  { backend }: Setting,
  operation: Operation,
  id: number | undefined,
  method: string,
  attributes: string = '',
): string {
  const { pathname, search, searchParams } = new URL(backend.address(operation, id), 'http://app');
  const hidden =
    method === 'GET'
      ? [...searchParams].map(([name, value]) => `<input type="hidden" name="${name}" value="${value}">`)
      : [];
  return `<form method="${method}" action="${pathname}${method === 'GET' ? '' : search}"${attributes}>${hidden.join('')}`;
}

function inventedLabel({ dice }: Setting): Label {
  const word = dice.word();
  return { text: word.replace(/./, (first) => first.toUpperCase()), english: word };
}
