import { hashData } from '../../shared/recipe/hash.ts';

/** With a client's `mcp__rote__` before it, a name must stay within 64 characters. */
const LONGEST_NAME = 53;
const HASH_LENGTH = 6;
/** When both parts are long, the app gives way first, since the tool's name says what it does. */
const SHORTEST_APP = 12;
/** An app with a name too long for this needs a shorter one in the client's settings. */
const SHORTEST_TOOL = 24;

/** `<app>__<tool>`. A shortened name ends in a hash of the whole, so it depends on no other tool and never changes. */
export function mcpToolName(app: string, tool: string): string {
  const whole = `${app}__${tool}`;
  if (whole.length <= LONGEST_NAME) return whole;
  const room = LONGEST_NAME - HASH_LENGTH - 1;
  const shortApp = app.slice(0, Math.max(SHORTEST_APP, room - tool.length - 2));
  return withHash(`${shortApp}__${tool}`, whole, LONGEST_NAME);
}

/** A generated server is registered under its app's name, which a client counts in with `mcp__` and `__`. */
export function generatedToolName(app: string, tool: string): string {
  const room = Math.max(SHORTEST_TOOL, LONGEST_NAME + 'rote'.length - app.length);
  return tool.length <= room ? tool : withHash(tool, tool, room);
}

/** As much of `start` as fits into `length` beside a hash of the whole name. */
function withHash(start: string, whole: string, length: number): string {
  return `${start.slice(0, length - HASH_LENGTH - 1)}_${hashData(whole).slice(0, HASH_LENGTH)}`;
}

export function mayBeShortened(name: string): boolean {
  return name.length === LONGEST_NAME;
}
