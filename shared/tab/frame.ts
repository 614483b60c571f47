import type { Protocol } from 'devtools-protocol';
import { Interrupted } from '../driver/driver.ts';
import { messageOf } from '../result/result.ts';
import type { PageScript, Remote } from './page-script.ts';
import type { Tab } from './tab.ts';

const WORLD = 'rote';
const CONTEXT_GONE = /context|navigated or closed|No frame|Session with given id|Promise was collected/i;

/** The document went away during a call. Whoever waits for a page to change expects this. */
export class DocumentGone extends Error {}

export async function unlessGone<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof DocumentGone) return undefined;
    throw error;
  }
}

interface World {
  contextId: Promise<number>;
  installed: Set<string>;
  /** The ids of the calls that have been answered since the last one was made. */
  answered: string[];
}

/** Runs in the page. It keeps each result until that has arrived, so a call that is sent again does not run again. */
function callOnce(install: string): string {
  return `function(name,method,json,id,answered,...objects){
const results=globalThis[Symbol.for('rote:results')]??=new Map;
for(const old of answered)results.delete(old);
if(!results.has(id))results.set(id,(globalThis[Symbol.for(name)]${install})[method](...JSON.parse(json).map(({value})=>value),...objects));
return results.get(id)}`;
}

/** One frame, and Rote's isolated world in its current document. */
export class Frame {
  url = '';
  /** Tells its present document from any other. */
  loaderId?: string;
  private world?: World;

  constructor(
    readonly tab: Tab,
    readonly id: string,
    public parentId?: string,
    public sessionId?: string,
  ) {}

  get parent(): Frame | undefined {
    return this.parentId ? this.tab.frame(this.parentId) : undefined;
  }

  forgetDocument(): void {
    this.world = undefined;
  }

  contextId(): Promise<number> {
    return this.currentWorld().contextId;
  }

  /** The script's exports as async functions. It is injected on first use in each document. */
  use<Api>(script: PageScript<Api>): Remote<Api> {
    return new Proxy({} as Remote<Api>, {
      get:
        (_api, method: string) =>
        async (...args: unknown[]): Promise<unknown> =>
          (await this.invoke(script, method, args, [], true)).value,
    });
  }

  /** Injects a script ahead of its first use. */
  async install(script: PageScript<unknown>): Promise<void> {
    await this.invoke(script, 'toString', [], [], true);
  }

  /** Calls an export that returns a DOM object, and gives its CDP object id. */
  async objectFrom<Api>(
    script: PageScript<Api>,
    method: keyof Api & string,
    ...args: unknown[]
  ): Promise<string | undefined> {
    return (await this.invoke(script, method, args, [], false)).objectId;
  }

  /** Calls an export with DOM nodes as its arguments. Nodes that are gone or in another frame are left out. */
  async passNodes<Api>(
    script: PageScript<Api>,
    method: keyof Api & string,
    backendNodeIds: number[],
  ): Promise<unknown> {
    const executionContextId = await this.contextId();
    const resolved = await Promise.allSettled(
      backendNodeIds.map((backendNodeId) =>
        this.tab.send('DOM.resolveNode', { backendNodeId, executionContextId }, this.sessionId),
      ),
    );
    const objectIds = resolved.flatMap((node) => (node.status === 'fulfilled' && node.value.object.objectId) || []);
    return (await this.invoke(script, method, [], objectIds, true)).value;
  }

  private currentWorld(): World {
    this.world ??= {
      installed: new Set(),
      answered: [],
      contextId: this.tab
        .send('Page.createIsolatedWorld', { frameId: this.id, worldName: WORLD }, this.sessionId)
        .then(({ executionContextId }) => executionContextId),
    };
    return this.world;
  }

  private async invoke(
    script: PageScript<unknown>,
    method: string,
    args: unknown[],
    objectIds: string[],
    returnByValue: boolean,
  ): Promise<Protocol.Runtime.RemoteObject> {
    const world = this.currentWorld();
    const install = world.installed.has(script.name) ? '' : `??=${script.source}`;
    // As text, since `chrome.debugger` drops every null from a command's parameters.
    const json = JSON.stringify(args.map((value) => ({ value })));
    const id = crypto.randomUUID();
    const send = async (): Promise<Protocol.Runtime.CallFunctionOnResponse> => {
      const params = {
        functionDeclaration: callOnce(install),
        executionContextId: await world.contextId,
        arguments: [
          ...[`rote:${script.name}`, method, json, id, world.answered.splice(0)].map((value) => ({ value })),
          ...objectIds.map((objectId) => ({ objectId })),
        ],
        awaitPromise: true,
        returnByValue,
      };
      return this.tab
        .send('Runtime.callFunctionOn', params, this.sessionId)
        .catch((error: unknown) => (error instanceof Interrupted ? send() : Promise.reject(error)));
    };
    let reply: Protocol.Runtime.CallFunctionOnResponse;
    try {
      reply = await send();
      world.answered.push(id);
    } catch (error) {
      if (this.tab.closed.aborted || !CONTEXT_GONE.test(messageOf(error))) throw error;
      if (this.world === world) this.forgetDocument();
      throw new DocumentGone('The page navigated.');
    }
    const thrown = reply.exceptionDetails;
    // A new renderer process reuses context ids, so a call that races a navigation can land where the script is not.
    if (thrown && (this.world !== world || this.tab.loading)) throw new DocumentGone('The page navigated.');
    if (thrown) throw new Error(thrown.exception?.description ?? thrown.text);
    world.installed.add(script.name);
    return reply.result;
  }
}
