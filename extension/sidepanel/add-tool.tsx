import type { JSX } from 'preact';
import type { App } from '../../shared/recipe/app.ts';
import { Button, CopyLine, FailureNotice, Section } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { commands } from '../ui/worker.ts';

export function TeachButtons({ url, disabled }: { url: string; disabled: boolean }): JSX.Element {
  const action = useAction();
  return (
    <>
      <div class="row">
        <Button wide disabled={disabled || action.busy} onClick={() => action.run(() => commands.record(url))}>
          <span class="recording-light still" aria-hidden="true" />
          Record a tool
        </Button>
        <Button wide disabled={disabled || action.busy} onClick={() => action.run(() => commands.watch(url))}>
          Watch me
        </Button>
      </div>
      <FailureNotice failure={action.failure} />
    </>
  );
}

export function AddTool({ app, busy }: { app: App; busy: boolean }): JSX.Element {
  return (
    <Section title="Add one more">
      <TeachButtons url={app.url} disabled={busy} />
      <p class="muted small">Or have an agent teach it. In Claude Code, run:</p>
      <CopyLine text={`/mcp__rote__add-tool ${app.name}`} />
    </Section>
  );
}
