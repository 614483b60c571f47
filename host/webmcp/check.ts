import { parseWebUrl } from '../../shared/recipe/app.ts';
import { clip, LIMITS } from '../../shared/result/limits.ts';
import { RoteError, type Success } from '../../shared/result/result.ts';
import { type Detection, detectWebMcp } from './detect.ts';
import { fetchHtml } from './fetch-html.ts';

/** These two limits keep the longest result under the size limit of a result. */
const MAX_TOOLS = 40;
const DESCRIPTION_CHARACTERS = 250;

const NOTES: Record<Detection['provider'], string> = {
  webmcp_declarative:
    'The HTML declares forms as tools. discover_tools gives their schemas, and any tools that scripts add.',
  webmcp_imperative:
    'An inline script registers tools. Only literal names can be read from it; discover_tools gives all, with schemas.',
  webmcp_generic: 'A script mentions modelContext. discover_tools shows what it registers.',
  none: 'The HTML shows no sign of WebMCP. External scripts were not read; discover_tools runs them.',
};

export async function checkWebMcp(
  address: string,
  cancelled: AbortSignal,
  timeoutMs: number = LIMITS.fetchMs,
): Promise<Success> {
  const url = parseWebUrl(address);
  const deadline = new AbortController();
  const late = `Reading ${url.href} went past the limit of ${timeoutMs / 1000} s.`;
  const timer = setTimeout(
    () => deadline.abort(new RoteError('timeout', late, 'Try discover_tools, which waits longer.')),
    timeoutMs,
  );
  const signal = AbortSignal.any([cancelled, deadline.signal]);
  try {
    const { provider, tools } = await detectWebMcp((await fetchHtml(url, signal)).html, signal);
    const cut = tools.length > MAX_TOOLS ? ` These are the first ${MAX_TOOLS} of ${tools.length}.` : '';
    return {
      success: true,
      url: address,
      webmcp_detected: provider !== 'none',
      provider,
      tools: tools.slice(0, MAX_TOOLS).map(({ name, description }) => ({
        name: clip(name, 128),
        description: clip(description, DESCRIPTION_CHARACTERS),
      })),
      detection_method: 'http_fetch',
      note: NOTES[provider] + cut,
    };
  } finally {
    clearTimeout(timer);
  }
}
