import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs a Node program on this terminal, and resolves with its exit code. A signal to end is passed on to it. */
export async function runNode(args: string[], variables: Record<string, string> = {}): Promise<number> {
  const child = spawn(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...variables } });
  const passOn = (): void => void child.kill();
  // The terminal sends Ctrl-C to the child as well, and this process must outlive its clean-up.
  const outlive = (): void => undefined;
  process.on('SIGTERM', passOn).on('SIGINT', outlive);
  const [code] = await once(child, 'exit');
  process.off('SIGTERM', passOn).off('SIGINT', outlive);
  return code ?? 1;
}
