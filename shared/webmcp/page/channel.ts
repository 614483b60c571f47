/**
 * The interceptor lives in the page's world and Rote in an isolated one, so they talk by DOM events carrying JSON.
 * The page can see and forge these, but they never leave its document, and can only describe that document's tools.
 */
export interface Messages {
  ping: Record<string, never>;
  list: { id: number };
  listed: { id: number; tools: DeclaredTool[] };
  call: { id: number; name: string; args: Record<string, unknown>; submit: Submit };
  cancel: { id: number };
  progress: { id: number; message?: string; progress?: number; total?: number };
  done: { id: number } & Outcome;
  changed: Record<string, never>;
}

/** What to do with a form that does not submit itself. A page's own call gives neither, and waits for the person. */
export type Submit = 'now' | 'leave';

export interface DeclaredTool {
  name: string;
  description: string;
  /** JSON text, so that one broken schema cannot spoil the list. */
  schema?: string;
  readOnly: boolean;
  form: boolean;
}

export interface Outcome {
  state: 'answered' | 'failed' | 'refused' | 'filled' | 'submitted' | 'navigating';
  text?: string;
  /** The length of the text before it was cut. */
  length?: number;
}

/** How much of an answer leaves the page. */
export const ANSWER_CHARACTERS = 1_000_000;

// Unlike the window and the document, this target keeps its listeners through document.open().
const target = globalThis.performance;
// Taken before any page script can replace them.
const { CustomEvent: Signal } = globalThis;
const { parse, stringify } = JSON;

/** True when the other world is listening. */
export function send<Type extends keyof Messages>(type: Type, message: Messages[Type]): boolean {
  return !target.dispatchEvent(new Signal(`webmcp:${type}`, { detail: stringify(message), cancelable: true }));
}

export function listen<Type extends keyof Messages>(
  type: Type,
  listener: (message: Messages[Type]) => unknown,
  signal?: AbortSignal,
): void {
  const onEvent = (event: Event): void => {
    event.preventDefault();
    listener(parse((event as CustomEvent<string>).detail));
  };
  (target as EventTarget).addEventListener(`webmcp:${type}`, onEvent, { signal });
}
