import { carries, plainText } from '../engine/payload.ts';
import { requestFacts } from '../risk/write.ts';
import { plainestOf, type Write } from '../tab/traffic.ts';
import type { Flow, HeldWrite } from './observation.ts';

const OPERATION =
  /["&](?:operationName|method|action|op|type|cmd|event)"?[:=]\s*"?([\w./:-]{2,60})|mutation\s*\{?\s*(\w+)/;

/** Where apps remember their layout, which they save after any click. */
const INTERFACE_STATE =
  /\/(workspaces\/default|layouts?|ui[-_]?state|last[-_]?(seen|viewed|opened)|heartbeat|presence)\/?$/i;

/** The same for every write of one operation. */
export function signatureOf({ method, url, body }: Pick<Write, 'method' | 'url' | 'body'>): string {
  const operation = method === 'STORAGE' ? undefined : OPERATION.exec(`&${body.slice(0, 2000)}`);
  return `${method} ${url.replace(/\?.*/, '')} ${operation?.[1] ?? operation?.[2] ?? ''}`.trim();
}

/** The parameters that were typed, whose markers can be traced in a write. */
export function typedParameters({ steps }: Pick<Flow, 'steps'>): string[] {
  return steps.flatMap((step) =>
    (step.do === 'fill' || step.do === 'answer_dialog') && typeof step.value === 'object' ? step.value.param : [],
  );
}

/** The writes that a flow caused, without those that the app sends by itself. */
export function ownWrites(writes: Write[], flow: Flow, background: string[]): HeldWrite[] {
  const typed = typedParameters(flow);
  // A cookie holds a preference, not a record.
  const held = writes
    .filter(({ url }) => !url.startsWith('cookie:'))
    .map((write): HeldWrite => {
      const payload = plainText(write);
      const { method, url, navigation, presumed } = write;
      return {
        method,
        url,
        navigation,
        presumed,
        signature: signatureOf(write),
        words: requestFacts(write).words,
        carries: typed.filter((name) => carries(payload, flow.args[name])),
      };
    });
  const own = held.filter(
    (write) =>
      write.method === 'STORAGE' ||
      write.navigation ||
      write.carries.length > 0 ||
      !(background.includes(write.signature) || INTERFACE_STATE.test(write.url.replace(/\?.*/, ''))),
  );
  return plainestOf(own);
}

export function reachesServer({ method }: Pick<HeldWrite, 'method'>): boolean {
  return method !== 'STORAGE';
}
