type Params = Record<string, unknown>;
export type Send = (name: string, params?: Params) => Promise<unknown>;

const ADD_SCRIPT = 'Page.addScriptToEvaluateOnNewDocument';
const REMOVE_SCRIPT = 'Page.removeScriptToEvaluateOnNewDocument';

/** Commands whose effect lasts as long as the attachment. The group is what a later command replaces or undoes. */
const SETTINGS = [
  /^(\w+)\.(?:enable|disable)$/,
  /^Emulation\.(?:set|clear)(\w+)$/,
  /^Runtime\.(?:add|remove)(Binding)$/,
  /^\w+\.set(AutoAttach|Bypass\w+|Intercept\w+)$/,
];
const UNDOES = /\.(disable|clear|remove)/;

export function isStanding(name: string): boolean {
  return name === ADD_SCRIPT || name === REMOVE_SCRIPT || SETTINGS.some((setting) => setting.test(name));
}

/** Remembers what has been set up in an attachment, so that a new one can be made the same. */
export class StandingCommands {
  private readonly settings = new Map<string, [name: string, params?: Params]>();
  /** By the identifier that the caller was given. Each attachment has its own for the same script. */
  private readonly scripts = new Map<string, { params: Params; identifier: string }>();
  private scriptCount = 0;

  constructor(private readonly sendToTab: Send) {}

  async send(name: string, params: Params = {}): Promise<unknown> {
    if (name === ADD_SCRIPT) {
      const identifier = await this.addScript(params);
      this.scriptCount += 1;
      this.scripts.set(String(this.scriptCount), { params, identifier });
      return { identifier: String(this.scriptCount) };
    }
    if (name === REMOVE_SCRIPT) {
      const given = String(params.identifier);
      const reply = await this.sendToTab(name, { identifier: this.scripts.get(given)?.identifier ?? '' });
      this.scripts.delete(given);
      return reply;
    }
    const setting = SETTINGS.map((each) => each.exec(name)?.[1]).find(Boolean);
    const key = `${setting} ${params.name ?? ''}`;
    if (setting && UNDOES.test(name)) this.settings.delete(key);
    else if (setting) this.settings.set(key, [name, params]);
    return this.sendToTab(name, params);
  }

  async sendAgain(): Promise<void> {
    await Promise.all([
      ...[...this.scripts.values()].map(async (script) => {
        script.identifier = await this.addScript({ ...script.params, runImmediately: false });
      }),
      ...[...this.settings.values()].map(([name, params]) => this.sendToTab(name, params)),
    ]);
  }

  private async addScript(params: Params): Promise<string> {
    return ((await this.sendToTab(ADD_SCRIPT, params)) as { identifier: string }).identifier;
  }
}
