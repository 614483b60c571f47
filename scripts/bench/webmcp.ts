// What a warm call_tool adds to a site's tool: the MCP client's round trip, less the time the tool measured itself.
import { openStore } from '../../host/store/store.ts';
import { launchExtension } from '../../tests/support/extension.ts';
import type { McpClient } from '../../tests/support/mcp.ts';
import { serveSite } from '../../tests/support/site.ts';
import { holdTo, machine } from './figures.ts';

const TARGET_MS = 25;
const WARM_UP_CALLS = 20;
const CALLS = 200;

const PAGE = `<title>Benchmark</title><script>
  for (let index = 0; index < 10; index += 1) {
    document.modelContext.registerTool({
      name: 'echo_' + index,
      description: 'Answers after 10 ms',
      inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
      async execute({ text }) {
        const start = performance.now();
        await new Promise((resolve) => setTimeout(resolve, 10));
        return { text, ownMs: performance.now() - start };
      },
    });
  }
</script>`;

async function overheadOfCall(mcp: McpClient, url: string, browser: string, text: string): Promise<number> {
  const start = performance.now();
  const result = await mcp.call('call_tool', { url, tool_name: 'echo_0', tool_args: { text } });
  const total = performance.now() - start;
  const answer = result.success ? JSON.parse(result.answer) : undefined;
  if (answer?.text !== text || result.browser !== browser) throw new Error(`Wrong result: ${JSON.stringify(result)}`);
  return total - answer.ownMs;
}

async function measure(mcp: McpClient, url: string, browser: string): Promise<void> {
  const overheads: number[] = [];
  for (let index = -WARM_UP_CALLS; index < CALLS; index += 1) {
    const overhead = await overheadOfCall(mcp, url, browser, `call ${index}`);
    if (index >= 0) overheads.push(overhead);
  }
  overheads.sort((one, other) => one - other);
  const [median = 0, slow = 0] = [0.5, 0.95].map((share) => overheads[Math.floor(share * CALLS)]);
  const measured = `${median.toFixed(1)} ms (95th percentile ${slow.toFixed(1)} ms)`;
  holdTo(`a median of at most ${TARGET_MS} ms in the ${browser} browser`, measured, median <= TARGET_MS);
}

const [site, extension] = await Promise.all([serveSite(), launchExtension()]);
try {
  const url = site.page(PAGE);
  const mcp = await extension.connect();
  console.log(`What ${CALLS} warm calls over stdio add to the tool's own time. ${machine()}`);
  await measure(mcp, url, 'sandbox');
  await openStore(extension.home).allowOrigin(site.origin);
  await extension.openPage(url);
  await measure(mcp, url, 'personal');
} finally {
  await Promise.all([extension.close(), site.close()]);
}
