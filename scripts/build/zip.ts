import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { EXTENSION_FOLDER } from '../../host/package-paths.ts';
import { VERSION } from '../../shared/bridge/messages.ts';

/** The built extension, with its manifest at the top. It keeps its key, so it has the same id wherever it is unpacked. */
export function zipExtension(): Uint8Array {
  const files = readdirSync(EXTENSION_FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(join(EXTENSION_FOLDER, file)).isFile())
    .map((file) => [file.replaceAll('\\', '/'), readFileSync(join(EXTENSION_FOLDER, file))]);
  return zipSync(Object.fromEntries(files), { level: 9 });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const name = `rote-extension-${VERSION}.zip`;
  writeFileSync(name, zipExtension());
  console.log(name);
}
