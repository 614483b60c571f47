import { setImmediate } from 'node:timers/promises';
import { type DefaultTreeAdapterMap, Parser } from 'parse5';
import { type NamedTool, readScript } from './script-tools.ts';

type Element = DefaultTreeAdapterMap['element'];
type Node = DefaultTreeAdapterMap['node'];

/** Some markup takes a parser quadratic time. Between chunks, a deadline can end it and other calls can run. */
const CHUNK_CHARACTERS = 8_192;
const SCRIPT_TYPE = /^(|module|(text|application)\/(x-)?(java|ecma)script)$/i;
const FORM_SPELLINGS = [
  ['toolname', 'tooldescription'],
  ['tool-name', 'tool-description'],
] as const;

export interface Detection {
  provider: 'webmcp_declarative' | 'webmcp_imperative' | 'webmcp_generic' | 'none';
  tools: NamedTool[];
}

/** What a page's HTML alone says about WebMCP. */
export async function detectWebMcp(html: string, signal?: AbortSignal): Promise<Detection> {
  const elements = elementsOf(await parseHtml(html, signal));
  const forms = elements.filter(({ tagName }) => tagName === 'form').flatMap(formTool);
  const scripts = elements
    .filter((element) => element.tagName === 'script' && SCRIPT_TYPE.test(attribute(element, 'type')?.trim() ?? ''))
    .map(({ childNodes }) => childNodes.map((node) => ('value' in node ? node.value : '')).join(''))
    .filter((source) => /modelContext|registerTool/.test(source));
  const findings = scripts.map(readScript);
  const byName = new Map([...forms, ...findings.flatMap(({ tools }) => tools)].map((tool) => [tool.name, tool]));
  const tools = [...byName.values()];
  if (forms.length > 0) return { provider: 'webmcp_declarative', tools };
  if (findings.some(({ registers }) => registers)) return { provider: 'webmcp_imperative', tools };
  if (scripts.some((source) => source.includes('modelContext'))) return { provider: 'webmcp_generic', tools };
  return { provider: 'none', tools: [] };
}

async function parseHtml(html: string, signal?: AbortSignal): Promise<Node> {
  const parser = new Parser<DefaultTreeAdapterMap>();
  for (let start = 0; start < html.length; start += CHUNK_CHARACTERS) {
    parser.tokenizer.write(html.slice(start, start + CHUNK_CHARACTERS), false);
    await setImmediate();
    signal?.throwIfAborted();
  }
  parser.tokenizer.write('', true);
  return parser.document;
}

/** In document order. A template's content counts only where it becomes a shadow root. */
function elementsOf(root: Node): Element[] {
  const elements: Element[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if ('tagName' in node) elements.push(node);
    const parent = 'content' in node && attribute(node, 'shadowrootmode') ? node.content : node;
    if ('childNodes' in parent) for (const child of parent.childNodes.toReversed()) waiting.push(child);
  }
  return elements;
}

function attribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find((candidate) => candidate.name === name)?.value;
}

function formTool(form: Element): NamedTool[] {
  return FORM_SPELLINGS.flatMap(([nameAttribute, descriptionAttribute]) => {
    const name = attribute(form, nameAttribute);
    const description = attribute(form, descriptionAttribute);
    return name && description !== undefined ? [{ name, description }] : [];
  }).slice(0, 1);
}
