import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { HostState } from '../background/host-port.ts';
import { Badge, Button, CopyLine, Notice, Prose } from './kit.tsx';

export function Header({ host, children }: { host?: HostState; children?: ComponentChildren }): JSX.Element {
  return (
    <header class="header row">
      <img src={new URL('../icons/icon.svg', import.meta.url).href} alt="" width="22" height="22" />
      <h1>Rote</h1>
      <span class="grow row" role="status">
        {!host || host.status === 'connecting' ? (
          <Badge>Connecting…</Badge>
        ) : host.status === 'connected' ? (
          <Badge tone="good">Host connected</Badge>
        ) : (
          <Badge tone="bad">No host</Badge>
        )}
      </span>
      {children}
    </header>
  );
}

export function HostProblem({ host }: { host?: HostState }): JSX.Element | null {
  if (!host || !('problem' in host)) return null;
  return (
    <Notice tone="bad" title={host.problem}>
      <Prose text={host.hint} />
      <CopyLine text={host.command} />
      {host.status === 'missing' && <OwnFolderAdvice />}
    </Notice>
  );
}

/**
 * A browser started with `--user-data-dir` looks for native hosts only in that folder, and does not tell an extension
 * which folder it is.
 */
function OwnFolderAdvice(): JSX.Element {
  const [typed, setTyped] = useState('');
  const path = typed.trim().replace(/^Profile Path\s+|^["']|["']$/g, '') || 'PROFILE_PATH';
  const quoted = /^[a-z]:\\/i.test(path) ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
  return (
    <>
      <p>
        If this browser was started with <code>--user-data-dir</code>, that is not enough. Copy <em>Profile Path</em>{' '}
        from its version page, and run the command below.
      </p>
      <div class="row">
        <input
          aria-label="Profile Path"
          placeholder="Profile Path"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <Button onClick={() => chrome.tabs.create({ url: 'chrome://version' })}>Show it</Button>
      </div>
      <CopyLine text={`rote setup --user-data-dir ${quoted}`} />
    </>
  );
}
