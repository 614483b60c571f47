import type { ComponentChildren, JSX } from 'preact';
import type { HostState } from '../background/host-port.ts';
import { Badge, CopyLine, Notice, Prose } from './kit.tsx';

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
    </Notice>
  );
}
