import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROTE_PROGRAM } from '../../host/package-paths.ts';
import { until } from '../support/extension.ts';
import { connectMcp, type McpClient, makeHome, runRote, testVariables, type Variables } from '../support/mcp.ts';
import { type Site, serveSite } from '../support/site.ts';
import { TEXT_SCHEMA, tool } from './support.ts';

const home = makeHome();
let site: Site;
let url: string;

beforeAll(async () => {
  site = await serveSite();
  url = site.page(`<title>Help desk</title><script>
    ${tool('ask', `({ text }, { reportProgress }) => (reportProgress({ message: 'Thinking' }), new Promise((done) => setTimeout(done, 300, 'Re: ' + text)))`, TEXT_SCHEMA)}
    ${tool('book', '({ seats }) => ({ seats })', `{ properties: { seats: { type: 'integer' } }, required: ['seats'] }`)}
    ${tool('huge', `() => '😀'.repeat(25e6)`)}
  </script>`);
});
afterAll(async () => {
  await site.close();
  home.remove();
});

describe('stdio, with no extension', () => {
  let mcp: McpClient;
  beforeAll(async () => {
    mcp = await connectMcp({ home: home.path });
  });
  afterAll(() => mcp.close());

  it('checks, discovers and calls, with the promised fields', async () => {
    expect(await mcp.call('check_webmcp', { url })).toMatchObject({
      url,
      webmcp_detected: true,
      provider: 'webmcp_imperative',
      tools: [{ name: 'ask', description: 'The ask tool' }, { name: 'book' }, { name: 'huge' }],
      detection_method: 'http_fetch',
      note: expect.any(String),
    });
    expect(await mcp.call('discover_tools', { url })).toMatchObject({
      url,
      success: true,
      page_title: 'Help desk',
      tools_count: 3,
      tools: [{ name: 'ask', description: 'The ask tool', input_schema: { required: ['text'] } }, {}, {}],
      error: null,
    });
    expect(await mcp.call('call_tool', { url, question: 'Open?', tool_name: null, tool_args: '' })).toMatchObject({
      url,
      success: true,
      tool_name: 'ask',
      page_title: 'Help desk',
      tools_available: ['ask', 'book', 'huge'],
      answer: 'Re: Open?',
    });
  });

  it('takes arguments as JSON text, and a URL with no scheme', async () => {
    const typed = { url: ` ${url.replace('http://', '')}`, tool_args: '\uFEFF{"seats": 2}\r\n' };
    expect(await mcp.call('call_tool', typed)).toMatchObject({ tool_name: 'book', answer: '{"seats":2}' });
    for (const tool_args of ['{seats: 2}', '[2]']) {
      expect(await mcp.call('call_tool', { url, tool_args })).toMatchObject({ url, category: 'invalid_input' });
    }
  });

  it('asks for the arguments of a structured tool', async () => {
    expect(await mcp.call('call_tool', { url, tool_name: 'book', question: 'For two' })).toMatchObject({
      error: 'structured_tool_requires_args',
      hint: expect.stringContaining('tool_args'),
      input_schema: { required: ['seats'] },
    });
  });

  it('cuts a huge answer between characters, with a way to more', async () => {
    const result = await mcp.call('call_tool', { url, tool_name: 'huge' });
    expect(JSON.stringify(result).length).toBeLessThanOrEqual(20_000);
    expect(result).toMatchObject({ answer_characters: 50e6, cut: expect.stringContaining('read_result') });
    expect(result.answer.isWellFormed()).toBe(true);
  });

  it('reports a missing page as an error, not as a page with no tools', async () => {
    for (const name of ['check_webmcp', 'discover_tools']) {
      expect((await mcp.call(name, { url: site.url('/missing') })).error).toContain('HTTP 404');
    }
  });
});

describe.each([
  ['sse', SSEClientTransport, {}],
  ['http', StreamableHTTPClientTransport, { ROTE_TOKEN: 'open-sesame' }],
] as [string, typeof SSEClientTransport, Variables][])('%s', (transport, Transport, env) => {
  let server: ReturnType<typeof spawn>;
  let endpoint: URL;
  let authorization: string;
  let stderr = '';

  beforeAll(async () => {
    const args = [ROTE_PROGRAM, 'serve', '--transport', transport, '--port', '0'];
    server = spawn(process.execPath, args, { env: testVariables(home.path, env), stdio: ['ignore', 'ignore', 'pipe'] });
    server.stderr?.on('data', (data) => {
      stderr += data;
    });
    endpoint = new URL(await until('the address', () => /listening on (\S+)\n/.exec(stderr)?.[1]));
    authorization = `Bearer ${env.ROTE_TOKEN ?? (await until('the token', () => /Bearer (\S+)\n/.exec(stderr)?.[1]))}`;
  });
  afterAll(async () => {
    server.kill();
    await once(server, 'exit');
  });

  async function statusOf(headers: Record<string, string>, body = '{}') {
    const [response] = await once(request(endpoint, { method: 'POST', headers }).end(body), 'response');
    response.resume();
    return response.statusCode;
  }

  it('serves two clients at once on loopback, with progress', async () => {
    const progress: unknown[] = [];
    const ask = async (question: string) => {
      const client = new Client({ name: 'test', version: '1' });
      await client.connect(new Transport(endpoint, { requestInit: { headers: { authorization } } }));
      const onprogress = ({ message }) => progress.push(message);
      const { content } = await client.callTool({ name: 'call_tool', arguments: { url, question } }, undefined, {
        onprogress,
      });
      await client.close();
      return JSON.parse(content[0].text).answer;
    };
    expect(await Promise.all([ask('one'), ask('two')])).toEqual(['Re: one', 'Re: two']);
    expect(progress).toContain('Thinking');
    expect(endpoint.hostname).toBe('127.0.0.1');
    expect(stderr).not.toContain('open-sesame');
  });

  it('refuses a missing or wrong token, another Host or Origin, and a bad or huge body', async () => {
    expect(await statusOf({})).toBe(401);
    expect(await statusOf({ authorization: `${authorization}x` })).toBe(401);
    expect(await statusOf({ authorization, host: `rebound.example:${endpoint.port}` })).toBe(403);
    expect(await statusOf({ authorization, origin: site.origin })).toBe(403);
    expect(await statusOf({ authorization }, '{')).toBe(400);
    expect(await statusOf({ authorization }, ' '.repeat(27 * 2 ** 20))).toBe(413);
  });

  it('says so when the port is taken', async () => {
    const second = await runRote(['serve', '--transport', transport, '--port', endpoint.port], { home: home.path });
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('--port') });
  });
});
