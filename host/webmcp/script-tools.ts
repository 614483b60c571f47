export interface NamedTool {
  name: string;
  description: string;
}

export interface ScriptFindings {
  registers: boolean;
  tools: NamedTool[];
}

const TOKEN = new RegExp(
  [
    /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/,
    // An unclosed string runs to the end of its line, so that no input is scanned twice.
    /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*){0,5000}"?|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*){0,5000}'?|`[^`\\]*(?:\\[\s\S][^`\\]*){0,5000}`?/,
    // A regular expression may hold quotes. It can only stand where a value can.
    /\/(?<=[(,=:!&|?;{]\s?\/)(?:[^/\\\n]|\\.){1,200}\//,
    /[\w$]+|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };

/**
 * Reads a script without running it. A tool is an object literal with a literal `name`, that is given straight to
 * `registerTool` or has an `execute` of its own.
 */
export function readScript(source: string): ScriptFindings {
  const findings: ScriptFindings = { registers: false, tools: [] };
  const open: { fields: Map<string, string>; isTool: boolean }[] = [];
  let [third, second, last] = ['', '', ''];
  let isAfterCall = false;
  for (const [token] of source.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    const object = open.at(-1);
    const isCall = token === '(' && (last === 'registerTool' || (third === 'registerTool' && second + last === '?.'));
    findings.registers ||= isCall;
    if (token === '{') open.push({ fields: new Map(), isTool: isAfterCall });
    else if (token === '}' && object) {
      open.pop();
      const name = object.fields.get('name');
      if (object.isTool && name) findings.tools.push({ name, description: object.fields.get('description') ?? '' });
    } else if (object && unquote(token) === 'execute' && /^([{,]|async)$/.test(last)) object.isTool = true;
    else if (object && last === ':' && /^[{,]$/.test(third) && /^["'`]/.test(token) && !/^`.*\$\{/s.test(token)) {
      object.fields.set(unquote(second), unquote(token));
    }
    isAfterCall = isCall;
    [third, second, last] = [second, last, token];
  }
  return findings;
}

function unquote(token: string): string {
  if (!/^["'`]/.test(token)) return token;
  return token
    .slice(1, -1)
    .replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|([\s\S]))/gi, (_all, unit?: string, byte?: string, character = '') =>
      character ? (ESCAPES[character] ?? character) : String.fromCharCode(Number.parseInt(unit ?? byte ?? '', 16)),
    );
}
