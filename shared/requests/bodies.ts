import { type DocumentNode, Kind, parse, valueFromASTUntyped } from 'graphql';
import { OPERATION_KEY } from './keys.ts';
import { asideIn, isGraphQlDocument, plainlyWrites } from './operations.ts';
import { fieldsOf, type OutgoingRequest } from './request-kind.ts';
import { frameName } from './socket-frames.ts';
import { isRecord, parseJson, wordsOf } from './words.ts';

type Fields = Record<string, unknown>;
export type BodyFormat = 'json' | 'form' | 'multipart' | 'graphql' | 'rpc';

interface Message {
  format?: BodyFormat;
  operation?: string;
  fields: unknown;
}

/** These name an operation in some apps and a property of the record in others, so their value decides. */
const SORT_KEY = /^(type|kind|event|mode|fn|func|function|call|procedure|verb)$/i;

/** No app's record is nested deeper, and a hostile one must not exhaust the stack. */
const MOST_DEPTH = 12;

/** The plain values in some data, by paths such as `input.tags.0`. A text that holds JSON is opened too. */
export function leavesOf(data: unknown, path: string = '', depth: number = 0): [string, unknown][] {
  const inner = (typeof data === 'string' && /^[[{]/.test(data) && parseJson(data)) || data;
  if (typeof inner !== 'object' || inner === null) return inner === undefined ? [] : [[path, inner]];
  const entries = depth < MOST_DEPTH ? Object.entries(inner) : [];
  return entries.flatMap(([key, value]) => leavesOf(value, path ? `${path}.${key}` : key, depth + 1));
}

/** A request's format, the operation that it names, and its values. */
export function readRequest({
  method,
  url,
  body,
}: OutgoingRequest): Omit<Message, 'fields'> & { leaves: [string, unknown][] } {
  const query = URL.canParse(url) ? Object.fromEntries(new URL(url).searchParams) : {};
  // A socket library puts a packet number first.
  const json = parseJson(body.replace(/^\d+(?=\[)/, ''));
  const fields = { ...query, ...fieldsOf(body, json) };
  // A file upload sends its GraphQL as one part.
  const calls = [json, fields, parseJson(String(fields.operations))].flat().filter(isRecord);
  const texts = Object.entries(fields).filter(([, value]) => value && typeof value === 'string');
  const named =
    texts.find(([key]) => OPERATION_KEY.test(key)) ??
    texts.find(([key, value]) => SORT_KEY.test(key) && namesOperation(String(value)));
  const { fields: sent, ...message } = graphQlIn(calls) ??
    procedureIn(calls) ?? {
      format:
        json !== undefined ? 'json' : body.startsWith('--') ? 'multipart' : /^[^\s=]+=/.test(body) ? 'form' : undefined,
      operation: method === 'SOCKET' ? frameName(body) : (named?.[1] as string | undefined),
      fields: Array.isArray(json) ? { ...query, ...json } : fields,
    };
  return { ...message, leaves: leavesOf(sent) };
}

function namesOperation(text: string): boolean {
  return /^[\w.:/-]{1,40}$/.test(text) && (plainlyWrites(wordsOf(text)) || asideIn(text) !== undefined);
}

/** Of a batch, the first mutation. An operation is known by its field, since its own name is the client's to choose. */
function graphQlIn(calls: Fields[]): Message | undefined {
  const messages = calls.flatMap(({ query, variables, operationName }) => {
    const values = (typeof variables === 'string' ? parseJson(variables) : variables) ?? {};
    const operations = (documentOf(query)?.definitions ?? []).filter((each) => each.kind === Kind.OPERATION_DEFINITION);
    const chosen = operations.find(({ name }) => name?.value === operationName) ?? operations[0];
    const field = chosen?.selectionSet.selections.find((each) => each.kind === Kind.FIELD);
    // A persisted query has only its name.
    if (!field)
      return typeof operationName === 'string' ? [{ operation: operationName, fields: values, writes: false }] : [];
    const given = (field.arguments ?? []).map(({ name, value }) => [
      name.value,
      valueFromASTUntyped(value, values as Fields),
    ]);
    return { operation: field.name.value, fields: Object.fromEntries(given), writes: chosen?.operation === 'mutation' };
  });
  const main = messages.find(({ writes }) => writes) ?? messages[0];
  return main && { format: 'graphql', operation: main.operation, fields: main.fields };
}

function documentOf(query: unknown): DocumentNode | undefined {
  try {
    return isGraphQlDocument(query) ? parse(query, { noLocation: true }) : undefined;
  } catch {
    return undefined;
  }
}

function procedureIn(calls: Fields[]): Message | undefined {
  const call = calls.find((each) => 'jsonrpc' in each && typeof each.method === 'string');
  if (!call) return undefined;
  // Some servers take every call as `call`, with the real name inside.
  const inner = call.method === 'call' && isRecord(call.params) ? [call.params.model, call.params.method] : [];
  return { format: 'rpc', operation: inner.filter(Boolean).join('.') || String(call.method), fields: call.params };
}
