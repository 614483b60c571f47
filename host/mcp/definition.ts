import { z } from 'zod';
import type { EndedCall } from '../../shared/protocol/activity-entry.ts';
import type { Call } from '../../shared/protocol/call.ts';
import { RoteError, type ToolResult } from '../../shared/result/result.ts';
import type { RoteContext } from '../lifecycle/context.ts';

/** The fields of an elicitation form, as MCP's restricted JSON Schema. */
export type FormFields = Record<string, Record<string, unknown>>;

export interface Form {
  message: string;
  fields?: FormFields;
  /** Labels the one box that says yes. It is required and has no default, so accepting the form as it is gives no yes. */
  consent?: string;
  timeoutMs?: number;
  withdrawn?: AbortSignal;
}

export interface FormAnswer {
  /** `none` where no person need have seen the form: it was cancelled, timed out, or came back at once or empty. */
  verdict: 'yes' | 'no' | 'none';
  /** Present where the form was accepted. */
  values?: Record<string, unknown>;
}

/** What the server adds to the context for one request. */
export interface RequestContext {
  call: Call;
  /** Shows the person a form. Resolves undefined when the client cannot. */
  elicit(form: Form): Promise<FormAnswer | undefined>;
  /** How soon the client needs an answer, where it is known not to wait. */
  answerMs?: number;
}

export type ToolContext<Context = RoteContext> = Context & RequestContext;

export interface InputSchema {
  type: 'object';
  [keyword: string]: unknown;
}

interface ToolFacts {
  name: string;
  /** Where `name` is shortened, the tool answers to this too. */
  fullName?: string;
  description: string;
  hints: { readOnly: boolean; destructive?: boolean };
  /** The result can quote a page, so it is marked as untrusted. */
  quotesPage?: boolean;
  /** The result's `picture` goes to the client as an image. */
  showsPicture?: boolean;
  /** How the activity log tells of a call, where that is not by the tool's name, arguments and result. */
  logAs?(args: Record<string, unknown>, result: ToolResult): Partial<EndedCall>;
  /** Only what it throws is logged by the server. */
  isLoggedByBrowser?: boolean;
}

/** `run` may throw. The server turns errors into failures, and applies the limits on arguments and results. */
export interface ToolDefinition<Context = RoteContext> extends ToolFacts {
  inputSchema: InputSchema;
  run(args: Record<string, unknown>, context: ToolContext<Context>): Promise<ToolResult>;
}

/** Tools that come and go. */
export interface ToolSource<Context = RoteContext> {
  list(context: Context): Promise<ToolDefinition<Context>[]>;
  /** A quicker way to one tool than `list`. It may throw to say why a name of its own is not callable. */
  find?(name: string, context: Context): Promise<ToolDefinition<Context> | undefined>;
  /** Calls `changed` when the list may differ, until `signal` aborts. */
  watch(changed: () => void, context: Context, signal: AbortSignal): void;
}

export interface PromptDefinition {
  name: string;
  description: string;
  /** The description of each argument, by name. */
  arguments: Record<string, string>;
  /** The arguments that may be left out. */
  optional?: string[];
  text(args: Record<string, string>): string;
}

/** One feature's share of a server. */
export interface Toolset<Context = RoteContext> {
  tools?: ToolDefinition<Context>[];
  sources?: ToolSource<Context>[];
  prompts?: PromptDefinition[];
}

interface TypedTool<Input extends z.ZodObject, Context> extends ToolFacts {
  input: Input;
  run(args: z.output<Input>, context: ToolContext<Context>): Promise<ToolResult>;
}

/** A tool whose arguments are parsed by a zod object before it runs. */
export function defineTool<Input extends z.ZodObject, Context = RoteContext>({
  input,
  run,
  ...facts
}: TypedTool<Input, Context>): ToolDefinition<Context> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return {
    ...facts,
    inputSchema: { ...schema, type: 'object' },
    async run(args: Record<string, unknown>, context: ToolContext<Context>): Promise<ToolResult> {
      const parsed = input.safeParse(args);
      if (parsed.success) return run(parsed.data, context);
      const problems = parsed.error.issues.map(({ path, message }) =>
        [path.join('.'), message].filter(Boolean).join(': '),
      );
      throw new RoteError(
        'invalid_input',
        `The arguments do not fit ${facts.name}. ${problems.slice(0, 10).join('; ')}`,
        `It takes: ${Object.keys(input.shape).join(', ') || 'no arguments'}.`,
      );
    },
  };
}
