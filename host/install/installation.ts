import { existsSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { z } from 'zod';
import { EXTENSION_ID } from '../../shared/bridge/extension-id.ts';
import { NATIVE_HOST_NAME } from '../../shared/bridge/messages.ts';
import { forgetProfiles } from '../bridge/endpoints.ts';
import { thisMachine } from '../browser/find-browser.ts';
import { KNOWN_BROWSERS, type KnownBrowser, type Machine } from '../browser/known-browsers.ts';
import { DIST } from '../package-paths.ts';
import { type RunProgram, runProgram } from '../run-program.ts';
import { lastingPath } from './clients.ts';
import { placeHost } from './host-copy.ts';
import { installFolder, launcherPath, launcherText } from './launcher.ts';
import { browserNamed, hostLocations, MANIFEST_NAME, profileLocation } from './locations.ts';

const recordSchema = z.object({ formatVersion: z.literal(1), locations: z.array(z.string().endsWith(MANIFEST_NAME)) });
const manifestSchema = z.object({ path: z.string(), allowed_origins: z.array(z.string()) });

const EXTENSION_ORIGIN = `chrome-extension://${EXTENSION_ID}/`;

/** The native host's registration with the browsers of one user. */
export class Installation {
  readonly launcher: string;
  private readonly folder: string;

  constructor(
    private readonly home: string,
    readonly machine: Machine = thisMachine(),
    private readonly run: RunProgram = runProgram,
    private readonly dist: string = DIST,
  ) {
    this.folder = installFolder(home);
    this.launcher = launcherPath(home, machine.system);
  }

  /** Returns the locations that it wrote. */
  async register(browsers: KnownBrowser[]): Promise<string[]> {
    await this.writeLauncher();
    const locations = [...new Set(browsers.flatMap((browser) => hostLocations(browser, this.machine)))];
    for (const location of locations) await this.writeLocation(location);
    return locations;
  }

  /** For a browser that is started with this `--user-data-dir`. `browser` is its name or its program's. */
  async registerInProfile(directory: string, browser: string = ''): Promise<string[]> {
    if (this.machine.system === 'win32') return this.register(KNOWN_BROWSERS);
    // Brave looks only in its standard locations.
    const standard = await this.register(/brave/i.test(browser) ? [browserNamed('brave')] : []);
    await mkdir(directory, { recursive: true, mode: 0o700 });
    const location = profileLocation(directory);
    await this.writeLocation(location);
    const locations = [...new Set([...(await this.profileLocations()), location])];
    await writeFile(join(this.folder, 'profiles.json'), JSON.stringify({ formatVersion: 1, locations }));
    return [location, ...standard];
  }

  /** Returns the locations that it cleared. Learned apps and browser profiles stay. */
  async unregister(): Promise<string[]> {
    const standard = KNOWN_BROWSERS.flatMap((browser) => hostLocations(browser, this.machine));
    const removed: string[] = [];
    for (const location of new Set([...standard, ...(await this.profileLocations())])) {
      if (!(await this.isRegistered(location))) continue;
      await (this.machine.system === 'win32' ? this.run('reg', ['delete', location, '/f']) : rm(location));
      removed.push(location);
    }
    await rm(this.folder, { recursive: true, force: true });
    forgetProfiles(this.home);
    return removed;
  }

  /** The manifests written into custom profile folders. */
  async profileLocations(): Promise<string[]> {
    return (await readJson(join(this.folder, 'profiles.json'), recordSchema))?.locations ?? [];
  }

  async isRegistered(location: string): Promise<boolean> {
    if (this.machine.system !== 'win32') return existsSync(location);
    return (await this.registryValue(location)) !== undefined;
  }

  /** The program that the browser would start for the extension, if the location holds a sound manifest. */
  async launcherAt(location: string): Promise<string | undefined> {
    let file: string | undefined = location;
    if (this.machine.system === 'win32') {
      const own = join(this.folder, MANIFEST_NAME);
      const value = await this.registryValue(location);
      // `reg` prints in a legacy code page, so only the ASCII of a path can be compared.
      const ascii = (path: string): string => path.replace(/[^ -~]|\?/g, '');
      file = value !== undefined && ascii(value) === ascii(own) ? own : value;
    }
    const manifest = file ? await readJson(file, manifestSchema) : undefined;
    return manifest?.allowed_origins.includes(EXTENSION_ORIGIN) ? manifest.path : undefined;
  }

  private async registryValue(key: string): Promise<string | undefined> {
    const listing = await this.run('reg', ['query', key, '/ve']).catch(() => '');
    return /REG_SZ\s+(.*\S)/.exec(listing)?.[1];
  }

  private async writeLauncher(): Promise<void> {
    const searchPath = this.machine.variables.PATH ?? '';
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const program = await placeHost(this.folder, this.machine, this.dist);
    const facts = { home: this.home, node: lastingPath(process.execPath), program, searchPath };
    await writeFile(this.launcher, launcherText(facts, this.machine.system), { mode: 0o700 });
  }

  private async writeLocation(location: string): Promise<void> {
    const manifest = {
      name: NATIVE_HOST_NAME,
      description: "Rote's native host",
      path: this.launcher,
      type: 'stdio',
      allowed_origins: [EXTENSION_ORIGIN],
    };
    const isKey = this.machine.system === 'win32';
    const file = isKey ? join(this.folder, MANIFEST_NAME) : location;
    await writeFile(file, `${JSON.stringify(manifest, null, 2)}\n`);
    if (isKey) await this.run('reg', ['add', location, '/ve', '/t', 'REG_SZ', '/d', file, '/f']);
  }
}

/** `rote setup` rewrites these files, so a damaged one counts as absent. */
async function readJson<Data>(path: string, schema: z.ZodType<Data>): Promise<Data | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch {
    return undefined;
  }
}
