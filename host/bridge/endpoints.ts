import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';

/** macOS allows 104 bytes in the path of a socket, and Linux 108. */
const LONGEST_SOCKET_PATH = 100;
const SPARE_FOLDER = 'rote-socket-';

const endpointSchema = z.object({
  formatVersion: z.literal(1),
  id: z.string().regex(/^[0-9a-f]+$/),
  /** A Unix socket or a named pipe. */
  address: z.string(),
  /** A pipe's name is no secret, so a client proves that it could read this file. */
  token: z.string(),
  version: z.string(),
  profile: z.string(),
  /** A Rote process that has the persistent profile open either serves the others, or gives it up when asked. */
  kind: z.enum(['extension', 'shared', 'exclusive']),
  pid: z.int(),
});

/** One browser that can be called, as announced in a file that only its owner can read. */
export type Endpoint = z.infer<typeof endpointSchema>;

/** A profile whose extension has connected at some time. */
const knownProfileSchema = z.object({
  formatVersion: z.literal(1),
  profile: z.string(),
  browserPid: z.int(),
  /** The extension was installed from a package, not loaded from a folder. */
  isPacked: z.boolean().optional(),
});
export type KnownProfile = z.infer<typeof knownProfileSchema>;

function runFolder(home: string): string {
  return join(home, 'run');
}

export function makeAddress(home: string, id: string, system: string = process.platform): string {
  if (system === 'win32') return `\\\\.\\pipe\\rote-${id}`;
  const address = join(privateRunFolder(home), `${id}.sock`);
  if (Buffer.byteLength(address) <= LONGEST_SOCKET_PATH) return address;
  return join(mkdtempSync(join(tmpdir(), SPARE_FOLDER)), `${id}.sock`);
}

export function announceEndpoint(home: string, endpoint: Endpoint): void {
  writeRecord(home, `${endpoint.id}.endpoint.json`, endpoint);
}

/** Also clears away what killed processes have left. */
export function listEndpoints(home: string): Endpoint[] {
  return readRecords(home, '.endpoint.json', endpointSchema).filter((endpoint) => {
    if (isRunning(endpoint.pid)) return true;
    removeEndpoint(home, endpoint);
    return false;
  });
}

export function removeEndpoint(home: string, { id, address }: Endpoint): void {
  rmSync(join(runFolder(home), `${id}.endpoint.json`), { force: true });
  rmSync(join(runFolder(home), `${id}.sock`), { force: true });
  if (basename(dirname(address)).startsWith(SPARE_FOLDER)) rmSync(dirname(address), { force: true, recursive: true });
}

export function rememberProfile(home: string, known: Omit<KnownProfile, 'formatVersion'>): void {
  writeRecord(home, profileFile(known.profile), { formatVersion: 1, ...known });
}

export function listKnownProfiles(home: string): KnownProfile[] {
  return readRecords(home, '.profile.json', knownProfileSchema);
}

export function forgetProfiles(home: string): void {
  for (const { profile } of listKnownProfiles(home))
    rmSync(join(runFolder(home), profileFile(profile)), { force: true });
}

export function isRunning(pid: number): boolean {
  try {
    return pid > 1 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function profileFile(profile: string): string {
  return `${encodeURIComponent(profile)}.profile.json`;
}

function privateRunFolder(home: string): string {
  const folder = runFolder(home);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  return folder;
}

function writeRecord(home: string, name: string, record: object): void {
  const folder = privateRunFolder(home);
  const unfinished = join(folder, `${randomBytes(6).toString('hex')}.tmp`);
  writeFileSync(unfinished, JSON.stringify(record), { mode: 0o600 });
  renameSync(unfinished, join(folder, name));
}

/** Records come and go while they are read, so one that cannot be read is one that is not there. */
function readRecords<Record>(home: string, ending: string, schema: z.ZodType<Record>): Record[] {
  const folder = runFolder(home);
  return orNone(() => readdirSync(folder))
    .filter((name) => name.endsWith(ending))
    .flatMap((name) => orNone(() => [schema.parse(JSON.parse(readFileSync(join(folder, name), 'utf8')))]));
}

function orNone<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}
