import { join } from 'node:path';
import { ROOT } from '../root.ts';

/** Calls one of a server's tools, and resolves with the text of its result. */
export type Send = (tool: string, args: Record<string, unknown>) => Promise<string>;

/** A general browser server, driven as a flawless model would drive it. A pattern names a line of the last snapshot. */
export interface Peer {
  open(url: string): Promise<unknown>;
  /** Takes a snapshot, and further ones only while the page does not show `awaited`. */
  look(awaited?: RegExp): Promise<void>;
  /** Types into one field and presses Enter. */
  enter(field: RegExp, text: string): Promise<unknown>;
  fill(...fields: [field: RegExp, text: string][]): Promise<unknown>;
  click(control: RegExp): Promise<unknown>;
  press(key: string): Promise<unknown>;
  /** These two are for Vendure, where `chrome-devtools-mcp` waits in vain for any element to become interactive. */
  type(field: RegExp, text: string): Promise<unknown>;
  activate(control: RegExp, after?: RegExp): Promise<unknown>;
}

export interface PeerServer {
  name: string;
  program: string;
  args(endpoint: string, folder: string): string[];
  env?: Record<string, string>;
  drive(send: Send): Peer;
}

const MOST_SNAPSHOTS = 60;

function snapshots(
  take: () => Promise<string>,
  refPattern: RegExp,
): Pick<Peer, 'look'> & { ref(line: RegExp, after?: RegExp): string } {
  let snapshot = '';
  return {
    async look(awaited: RegExp = /./): Promise<void> {
      for (let count = 0; count < MOST_SNAPSHOTS; count += 1) {
        snapshot = await take();
        if (awaited.test(snapshot)) return;
      }
    },
    ref(line: RegExp, after: RegExp = /^/): string {
      const lines = snapshot.slice(snapshot.search(after)).split('\n');
      const ref = refPattern.exec(lines.find((each) => line.test(each)) ?? '')?.[1];
      if (!ref) throw new Error(`The snapshot has no ${line}:\n${snapshot}`);
      return ref;
    },
  };
}

export const PEERS: PeerServer[] = [
  {
    name: '@playwright/mcp',
    program: join(ROOT, 'node_modules/@playwright/mcp/cli.js'),
    args: (endpoint, folder): string[] => ['--cdp-endpoint', endpoint, '--output-dir', folder],
    drive(send: Send): Peer {
      const { look, ref } = snapshots(() => send('browser_snapshot', {}), /\[ref=(\w+)\]/);
      return {
        look,
        open: (url) => send('browser_navigate', { url }),
        enter: (field, text) => send('browser_type', { target: ref(field), text, submit: true }),
        fill: (...fields) =>
          send('browser_fill_form', {
            fields: fields.map(([field, value]) => ({ target: ref(field), name: 'field', type: 'textbox', value })),
          }),
        type: (field, text) => send('browser_type', { target: ref(field), text }),
        activate: (control, after) => send('browser_click', { target: ref(control, after) }),
        click: (control) => send('browser_click', { target: ref(control) }),
        press: (key) => send('browser_press_key', { key }),
      };
    },
  },
  {
    name: 'chrome-devtools-mcp',
    program: join(ROOT, 'node_modules/chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js'),
    args: (endpoint): string[] => [
      `--wsEndpoint=${endpoint}`,
      '--no-usage-statistics',
      '--no-performance-crux',
      '--no-page-id-routing',
    ],
    env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1', CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1' },
    drive(send: Send): Peer {
      const { look, ref } = snapshots(() => send('take_snapshot', {}), /uid=(\S+)/);
      return {
        look,
        open: (url) => send('navigate_page', { url }),
        async enter(field: RegExp, value: string): Promise<void> {
          await send('fill', { uid: ref(field), value });
          await send('press_key', { key: 'Enter' });
        },
        fill: (...fields) =>
          send('fill_form', { elements: fields.map(([field, value]) => ({ uid: ref(field), value })) }),
        async type(field: RegExp, text: string): Promise<void> {
          await send('evaluate_script', { function: '(field) => field.select() ?? field.focus()', args: [ref(field)] });
          await send('type_text', { text });
        },
        activate: (control, after) =>
          send('evaluate_script', { function: '(control) => control.click()', args: [ref(control, after)] }),
        click: (control) => send('click', { uid: ref(control) }),
        press: (key) => send('press_key', { key }),
      };
    },
  },
];
