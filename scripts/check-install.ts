import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { listEndpoints } from '../host/bridge/endpoints.ts';
import { openStore } from '../host/store/store.ts';
import { TEST_BROWSER_ARGS } from '../tests/support/browser.ts';
import { until } from '../tests/support/extension.ts';
import { connectMcp, makeHome, testVariables } from '../tests/support/mcp.ts';
import { ROOT } from './root.ts';

// Installs Rote outside the checkout, from a tarball and from a git URL (so from the last commit), and does the main
// job with each: open the demo, learn it through the extension, approve, and call a tool over MCP.

const scratch = makeHome('rote install é ');
try {
  const [packed] = JSON.parse(npm(['pack', '--json', '--silent', '--pack-destination', scratch.path], ROOT));
  const sources = {
    tarball: join(scratch.path, packed.filename),
    git: `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}#HEAD`,
  };
  for (const [kind, source] of Object.entries(sources)) {
    const project = join(scratch.path, kind);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{"private": true}');
    npm(['install', '--no-audit', '--no-fund', source], project);
    console.log(`${kind}: ${await doMainJob(project)}`);
  }
} finally {
  scratch.remove();
}

function npm(args: string[], cwd: string): string {
  const program = process.env.npm_execpath;
  assert(program, 'Run this as `npm run check:install`.');
  return execFileSync(process.execPath, [program, ...args], {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

async function doMainJob(project: string): Promise<string> {
  const home = join(project, 'home');
  const program = join(project, 'node_modules', '.bin', 'rote');
  const env = testVariables(home, { CHROME_ARGS: [...TEST_BROWSER_ARGS, '--headless'].join(' ') });
  const rote = (...args: string[]): string =>
    execFileSync(program, args, { cwd: project, env, encoding: 'utf8', stdio: 'pipe' });
  const window = spawn(program, ['open'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(window, 'exit');
  try {
    const [greeting] = await Promise.race([once(window.stdout, 'data'), exited]);
    const url = /^Opened (\S+)/.exec(String(greeting))?.[1];
    assert(url, '`rote open` did not open the demo.');
    await until('the extension', () => listEndpoints(home).some(({ kind }) => kind === 'extension'));
    rote('doctor');
    rote('learn', url, '--approve', 'all');
    const tools = await openStore(home).listTools();
    const creating = tools.find(({ recipe }) => recipe.intent.effect === 'create');
    assert(creating, 'Learning the demo gave no tool that creates.');
    const { app, recipe } = await openStore(home).getTool(creating.app.name, creating.recipe.name);
    const servers = [
      { name: `${app.name}__${recipe.name}`, program, args: ['serve'] },
      { name: recipe.name, program: join(home, 'MCPs', app.name, 'server', 'index.mjs'), args: [] },
    ];
    for (const [index, { name, ...server }] of servers.entries()) {
      const title = `Installed ${index}`;
      const mcp = await connectMcp({ home, ...server });
      const result = await mcp.call(name, { ...recipe.sample, title }).finally(mcp.close);
      assert(result.success, JSON.stringify(result));
      assert((await (await fetch(new URL('/api/books', url))).text()).includes(title), 'The demo lacks the new book.');
    }
    return `learned ${tools.length} tools; ${recipe.name} worked through \`rote serve\` and the generated server`;
  } finally {
    window.kill();
    await exited;
  }
}
