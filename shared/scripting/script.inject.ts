import { messageOf, RoteError, type ToolResult, toFailure } from '../result/result.ts';
import { summarise } from './page-state.ts';
import { type Errand, Toolkit } from './toolkit.ts';

export { isLoginPage } from '../page/login.ts';
export { pageState } from './page-state.ts';

/** What a running script has to say: an errand to answer by its number, or how it ended. */
export type Message = { errand: Errand; number: number } | { ended: ToolResult };
export type Program = (rote: Toolkit) => Promise<unknown>;

const LARGEST_VALUE = 8_000_000;

/** One script's run. An earlier script that is still going keeps its own `Run`, whose errands get no answer. */
class Run {
  private readonly outbox: Message[] = [];
  private readonly answers: ((result: ToolResult) => void)[] = [];
  private wake?: () => void;

  async start(program: Program, stepMs: number): Promise<void> {
    const send = (errand: Errand): Promise<ToolResult> =>
      new Promise((resolve) => this.post({ errand, number: this.answers.push(resolve) - 1 }));
    try {
      this.post({ ended: { success: true, result: toJson(await program(new Toolkit(send, stepMs))) } });
    } catch (error) {
      const thrown = new RoteError('unknown', `The script threw: ${messageOf(error)}`, 'Mend the script.');
      this.post({ ended: toFailure(error instanceof RoteError ? error : thrown) });
    }
  }

  async next(): Promise<Message> {
    while (this.outbox.length === 0) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    return this.outbox.shift() as Message;
  }

  answer(number: number, result: ToolResult): void {
    this.answers[number]?.(result);
  }

  private post(message: Message): void {
    this.outbox.push(message);
    this.wake?.();
  }
}

let current = new Run();

/** Gives the function that takes the program. The debugger compiles that, so the page's CSP has no say. */
export function prepare(stepMs: number): (program: Program) => void {
  const run = new Run();
  current = run;
  return (program: Program): void => void run.start(program, stepMs);
}

export function next(): Promise<Message> {
  return current.next();
}

export function answer(number: number, result: ToolResult): void {
  current.answer(number, result);
}

function toJson(value: unknown): unknown {
  const text = JSON.stringify(value ?? null, (_key, part: unknown): unknown => {
    if (part instanceof Element) return summarise(part);
    if (part instanceof NodeList || part instanceof HTMLCollection || part instanceof Set) return [...part];
    if (part instanceof Map) return Object.fromEntries(part);
    return typeof part === 'bigint' ? String(part) : part;
  });
  if ((text?.length ?? 0) <= LARGEST_VALUE) return JSON.parse(text ?? 'null');
  throw new RoteError('invalid_input', `The value is over the limit of ${LARGEST_VALUE} characters.`, 'Return less.');
}
