import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ROTE_PROGRAM } from '../../host/package-paths.ts';
import { testVariables, type Variables } from '../support/mcp.ts';

const AS_TERMINAL = 'data:text/javascript,process.stdin.isTTY = process.stderr.isTTY = true';

/** Runs `rote` as at a terminal, typing a line at each prompt and ending the input after the last. */
export async function typeAtRote(args: string[], lines: string[], home: string, env: Variables) {
  const child = spawn(process.execPath, ['--import', AS_TERMINAL, ROTE_PROGRAM, ...args], {
    cwd: home,
    env: testVariables(home, env),
  });
  let screen = '';
  let answered = 0;
  const show = (data: Buffer) => {
    screen += data;
    const prompts = screen.match(/(ticked >|Mode >|\[y\/N\]) /g)?.length ?? 0;
    for (; answered < prompts; answered += 1) {
      if (answered < lines.length) child.stdin.write(`${lines[answered]}\r`);
      if (answered >= lines.length - 1) child.stdin.end();
    }
  };
  child.stdout.on('data', show);
  child.stderr.on('data', show);
  const [code] = await once(child, 'close');
  return { code, screen };
}
