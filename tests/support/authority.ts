import { withFindings } from '../../host/store/requests.ts';
import type { Account } from '../../shared/protocol/account.ts';
import type { Authority, CallRecord, FoundRoute, Grant, Policy } from '../../shared/protocol/authority.ts';
import type { Call } from '../../shared/protocol/call.ts';
import type { HeldRequest } from '../../shared/protocol/held.ts';
import { type App, originOf } from '../../shared/recipe/app.ts';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import { type Recipe, recipeSchema } from '../../shared/recipe/recipe.ts';

/** An authority that keeps everything in memory, open to the test. */
export class MemoryAuthority implements Authority {
  readonly grants = new Map<string, Grant>();
  readonly origins: string[] = [];
  readonly calls: CallRecord[] = [];
  readonly offered: FoundRoute[] = [];
  held: HeldRequest[] = [];
  known: Account[] = [];
  readonly marks = new Map<string, number>();

  approve(app: App, recipe: Recipe, policy: Policy = 'allow') {
    this.grants.set(recipe.name, { hash: hashRecipe(recipe), origin: originOf(app), policy, repairs: [] });
  }

  grant = async (_app: string, tool: string) => this.grants.get(tool);
  allowedOrigins = async () => this.origins;
  allowOrigin = async (origin: string) => void this.origins.push(origin);
  heldRequests = async () => this.held;
  noteHeld = async (_origin: string, found: HeldRequest[]) => {
    this.held = withFindings(this.held, found);
  };
  accounts = async () => this.known;
  setAccounts = async (_origin: string, accounts: Account[]) => {
    this.known = accounts;
  };
  recordCall = async (_app: string, record: CallRecord) => void this.calls.push(record);
  offerRoutes = async (_app: string, routes: FoundRoute[]) => void this.offered.push(...routes);
  saveDownload = async ({ name }: { name: string }) => `/downloads/${name}`;
  markWrite = async (_app: string, key: string) => void this.marks.set(key, Date.now());
  clearWrite = async (_app: string, key: string) => void this.marks.delete(key);
  unsettledWrite = async (_app: string, key: string) => this.marks.get(key);
}

/** A call from an agent that has no way to ask the person. */
export function agentCall(changes: Partial<Call> = {}): Call {
  const { signal } = new AbortController();
  return { client: 'test', by: 'agent', signal, progress() {}, ask: async () => undefined, ...changes };
}

export function addNote(path = '/'): Recipe {
  const target = (selector: string) => ({ description: selector, locators: [{ by: 'css', selector }] });
  return recipeSchema.parse({
    id: 'add_note',
    name: 'add_note',
    description: 'Adds a note.',
    kind: 'parameterised',
    category: 'data_entry',
    intent: { effect: 'create', entity: 'note' },
    risk: 'cautious',
    parameters: { type: 'object', properties: { title: { type: 'string' } }, required: ['title'] },
    view: { url: path },
    steps: [
      { do: 'fill', target: target('#title'), value: { param: 'title' } },
      { do: 'click', target: target('#add'), commits: true },
    ],
    outcome: [{ check: 'request', method: 'POST', path: '/notes' }],
    returns: 'change',
    confidence: { score: 1, proof: 'rehearsed', evidence: [] },
  });
}
