// The way in from a fresh clone, so it uses nothing but Node: installs the dependencies, then runs the script named.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));

const [major, minor] = process.versions.node.split('.').map(Number);
// The range of the bundler that builds the extension.
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(`Rote needs Node 22.12 or later, or 20.19, and this is ${process.versions.node}.`);
  process.exit(1);
}

const { packages } = readJson('package-lock.json');
const isInstalled = (name) =>
  existsSync(new URL(`node_modules/${name}/package.json`, root)) &&
  readJson(`node_modules/${name}/package.json`).version === packages[`node_modules/${name}`].version;

if (!Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).every(isInstalled)) {
  console.error('Installing dependencies…');
  // No dependency needs its install script, and the script named builds Rote itself.
  const install = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  const { status } = spawnSync(install, { cwd: fileURLToPath(root), shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(1);
}

const [script] = process.argv.splice(2, 1);
(await import('tsx/esm/api')).register();
await import(new URL(script, root).href);
