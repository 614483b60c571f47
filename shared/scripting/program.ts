import type { Arguments } from '../recipe/recipe.ts';
import { RoteError, type ToolResult, toFailure } from '../result/result.ts';
import { DocumentGone } from '../tab/frame.ts';
import { clickAt, moveMouse } from '../tab/input.ts';
import type { Tab } from '../tab/tab.ts';
import script from './script.gen.ts';
import type { Errand } from './toolkit.ts';

/** What a script can call. */
export interface Scope {
  /** The source of each helper, by name. */
  helpers: Record<string, string>;
  tools: string[];
  runTool(name: string, args: Arguments): Promise<ToolResult>;
  stepMs: number;
}

/** Runs a function body in the isolated world, doing its errands one by one, and resolves with its value. */
export async function runProgram(tab: Tab, body: string, scope: Scope, signal: AbortSignal): Promise<unknown> {
  const { documents } = tab;
  const page = tab.mainFrame.use(script);
  try {
    await start(tab, body, scope);
    for (;;) {
      const message = await page.next();
      signal.throwIfAborted();
      if ('ended' in message) {
        if (message.ended.success) return message.ended.result;
        throw RoteError.from(message.ended);
      }
      const result = await doErrand(tab, message.errand, scope).catch(toFailure);
      if (tab.documents !== documents) throw new DocumentGone();
      await page.answer(message.number, result);
      if (tab.documents !== documents) throw new DocumentGone();
    }
  } catch (error) {
    if (error instanceof RoteError || !(error instanceof DocumentGone || tab.documents !== documents)) throw error;
    throw new RoteError(
      'outcome_unknown',
      'The page navigated before the script had finished.',
      'Look with get_page_state. To go on after a navigation, return a signal with __followUp.',
    );
  }
}

async function start(tab: Tab, body: string, { helpers, tools, stepMs }: Scope): Promise<void> {
  const objectId = await tab.mainFrame.objectFrom(script, 'prepare', stepMs);
  const definitions = Object.entries(helpers).map(([name, source]) => `const ${name} = ${source};`);
  const commands = tools.map((name) => `${JSON.stringify(name)}: (args) => rote.tool(${JSON.stringify(name)}, args)`);
  // `with` lets a tool have any name, and hides nothing from the helpers. One named by a keyword is `tools.delete`.
  const program = `(rote) => {\n${definitions.join('\n')}
    const tools = { __proto__: null, ${commands.join(', ')} };
    with (tools) return (async () => {\n${body}\n})();
  }`;
  const { exceptionDetails } = await tab.send('Runtime.callFunctionOn', {
    objectId,
    functionDeclaration: `function () { this(${program}); }`,
  });
  if (exceptionDetails) {
    const [cause] = (exceptionDetails.exception?.description ?? exceptionDetails.text).split('\n');
    throw new RoteError(
      'invalid_input',
      `The script does not compile. ${cause}`,
      'Give the body of an async function.',
    );
  }
}

async function doErrand(tab: Tab, errand: Errand, scope: Scope): Promise<ToolResult> {
  if (errand.kind === 'tool') return scope.runTool(errand.name, errand.args);
  await (errand.kind === 'click' ? clickAt : moveMouse)(tab, errand.point);
  return { success: true };
}
