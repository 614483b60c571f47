// Runs in an isolated world: the content script's or the driver's. Only what it learns by itself can be trusted.
import { type DeclaredTool, listen, send } from './page/channel.ts';

const MAX_TOOLS = 500;
const MAX_TEXT = 2_000;
const MAX_SCHEMA = 100_000;
const PATIENCE_MS = 3_000;

export interface Embedded {
  /** Its place in `window.frames`; -1 inside a shadow root. */
  index: number;
  allow: string;
  srcOrigin: string;
}

export interface FrameReport {
  origin: string;
  url: string;
  title: string;
  status: number;
  /** The index of each frame on the way down from the top. */
  path: number[];
  /** Differs between any two documents of one frame. */
  documentId: number;
  /** Milliseconds since the document was parsed. */
  age: number;
  /** Loaded, frames and all. */
  isComplete: boolean;
  /** Absent where the interceptor is not. */
  tools?: DeclaredTool[];
}

export interface FramePolicy {
  /** The browser's own verdict, where it knows the `tools` feature. */
  verdict?: boolean;
  header: string;
  embeds: Embedded[];
}

let header: Promise<string> | undefined;

export async function report(): Promise<FrameReport> {
  const parsedAt = navigationEntry()?.domInteractive || (document.readyState === 'loading' ? performance.now() : 0);
  return {
    origin,
    url: location.href.slice(0, MAX_TEXT),
    title: document.title.slice(0, MAX_TEXT),
    status: navigationEntry()?.responseStatus ?? 0,
    path: pathOf(window),
    documentId: performance.timeOrigin,
    age: performance.now() - parsedAt,
    isComplete: document.readyState === 'complete',
    tools: await declaredTools(),
  };
}

export async function policy(withEmbeds: boolean): Promise<FramePolicy> {
  const known = (document as { featurePolicy?: { features(): string[]; allowedFeatures(): string[] } }).featurePolicy;
  if (known?.features().includes('tools')) {
    return { verdict: known.allowedFeatures().includes('tools'), header: '', embeds: [] };
  }
  header ??= fetchPolicyHeader();
  return { header: await header, embeds: withEmbeds ? embedsOf(document) : [] };
}

export function ownDocument(): Document {
  return document;
}

function navigationEntry(): PerformanceNavigationTiming | undefined {
  return performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
}

function declaredTools(): Promise<DeclaredTool[] | undefined> {
  const id = Math.random();
  const done = new AbortController();
  return new Promise<DeclaredTool[] | undefined>((resolve) => {
    listen('listed', (reply) => reply?.id === id && resolve(bounded(reply.tools)), done.signal);
    const timer = setTimeout(() => resolve([]), PATIENCE_MS);
    done.signal.addEventListener('abort', () => clearTimeout(timer));
    if (!send('list', { id })) resolve(undefined);
  }).finally(() => done.abort());
}

/** The page may have written this list itself, so only the expected fields pass, cut to size. */
function bounded(tools: unknown): DeclaredTool[] {
  const listed: Partial<DeclaredTool>[] = Array.isArray(tools) ? tools.slice(0, MAX_TOOLS) : [];
  return listed
    .filter((tool) => typeof tool?.name === 'string' && tool.name.length <= 128)
    .map(({ name = '', description, schema, readOnly, form }) => ({
      name,
      description: typeof description === 'string' ? description.slice(0, MAX_TEXT) : '',
      schema: typeof schema === 'string' ? schema.slice(0, MAX_SCHEMA) : undefined,
      readOnly: readOnly === true,
      form: form === true,
    }));
}

function indexIn(parent: Window, child: Window | null): number {
  for (let index = 0; index < parent.length; index += 1) if (parent[index] === child) return index;
  return -1;
}

function pathOf(frame: Window): number[] {
  return frame === frame.parent ? [] : [...pathOf(frame.parent), indexIn(frame.parent, frame)];
}

function embedsOf(root: Document | ShadowRoot): Embedded[] {
  const embeds = [...root.querySelectorAll<HTMLIFrameElement>('iframe,frame')].map((frame) => ({
    index: indexIn(window, frame.contentWindow),
    allow: frame.allow ?? '',
    srcOrigin: !frame.srcdoc && /^http/.test(frame.src) && URL.canParse(frame.src) ? new URL(frame.src).origin : origin,
  }));
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const { shadowRoot } = walker.currentNode as Element;
    if (shadowRoot) embeds.push(...embedsOf(shadowRoot));
  }
  return embeds;
}

/** A browser without WebMCP drops the `tools` directive, and a document cannot read its own headers. */
async function fetchPolicyHeader(): Promise<string> {
  const url = navigationEntry()?.name ?? location.href;
  if (!url.startsWith('http')) return '';
  const response = await fetch(url, {
    method: 'HEAD',
    redirect: 'manual',
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => undefined);
  return response?.headers.get('permissions-policy') ?? '';
}
