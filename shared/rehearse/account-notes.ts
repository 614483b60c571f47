import { accountIn } from '../engine/view.ts';
import { type Account, withoutGuesses } from '../protocol/account.ts';
import type { Authority } from '../protocol/authority.ts';
import type { Tab } from '../tab/tab.ts';

/** Stores who is signed in while an app is learned. A place whose text differs from page to page names no account. */
export class AccountNotes {
  private readonly texts = new Map<string, Set<string>>();
  private stored = '{}';

  constructor(
    private readonly authority: Authority,
    private readonly origin: string,
  ) {}

  async look(tab: Tab): Promise<void> {
    for (const [place, name] of Object.entries(await accountIn(tab)))
      this.texts.set(place, (this.texts.get(place) ?? new Set<string>()).add(name));
    const steady = [...this.texts].flatMap(([place, [name, other]]) => (other === undefined ? [[place, name]] : []));
    const account: Account = Object.fromEntries(steady);
    if (JSON.stringify(account) === this.stored) return;
    this.stored = JSON.stringify(account);
    await this.authority.setAccounts(this.origin, steady.length > 0 ? [account] : []);
  }

  /**
   * Notes the account only if none is known, and without guesses. A lesson sees too few pages to test a guess, and only
   * adds a tool to those that exist.
   */
  async lookIfUnknown(tab: Tab): Promise<void> {
    if ((await this.authority.accounts(this.origin)).length > 0) return;
    const account = withoutGuesses(await accountIn(tab));
    if (Object.keys(account).length > 0) await this.authority.setAccounts(this.origin, [account]);
  }
}
