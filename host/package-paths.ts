import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findPackageRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder
    ? folder
    : findPackageRoot(dirname(folder));
}

/** The package's dist/ folder, whether this code runs bundled or from source. */
export const DIST = join(findPackageRoot(dirname(fileURLToPath(import.meta.url))), 'dist');
export const ROTE_PROGRAM = join(DIST, 'host', 'rote.js');
export const NATIVE_HOST_PROGRAM = join(DIST, 'host', 'native-host.js');
export const EXTENSION_FOLDER = join(DIST, 'extension');
/** Lies in each built folder that holds other people's code. */
export const LICENCES_FILE = 'LICENCES.txt';
