import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { modeToGoOn } from '../../shared/lifecycle/learn.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { originOf } from '../../shared/recipe/app.ts';
import type { Job, Overview } from '../background/panel/api.ts';
import { awaitsReview } from '../ui/health.ts';
import { Badge, Button, Notice, Section } from '../ui/kit.tsx';
import { commands } from '../ui/worker.ts';
import { AddTool } from './add-tool.tsx';
import { DraftReview } from './draft-review.tsx';
import { Gaps } from './gaps.tsx';
import { HeldRequests } from './held-requests.tsx';
import { RecentCalls } from './recent-calls.tsx';
import { RemoveApp } from './remove-app.tsx';
import { RemovedDrafts } from './removed-drafts.tsx';
import { Report } from './report.tsx';
import { SkippedControls } from './skipped-controls.tsx';
import { ToolItem } from './tool-item.tsx';

interface AppViewProps {
  stored: StoredApp;
  overview: Overview;
  /** A job is running on the app's origin. */
  busy: boolean;
  job?: Job;
}

export function AppView({ stored, overview, busy, job }: AppViewProps): JSX.Element {
  const { app, version, tools, drafts, held } = stored;
  const newest = job?.recording?.draft;
  const heading = useRef<HTMLHeadingElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: not on a tick, or the list would move under the pointer
  const draftsLead = useMemo(
    () => awaitsReview(stored) || drafts.some(({ recipe }) => recipe.id === newest),
    [stored.pending?.mode, drafts.map(({ recipe }) => recipe.id).join()],
  );
  useEffect(() => {
    window.scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  const review = drafts.length > 0 && <DraftReview stored={stored} busy={busy} leads={draftsLead} newest={newest} />;
  return (
    <>
      <div>
        <div class="row">
          <h2 class="grow truncate" ref={heading} tabIndex={-1}>
            {app.displayName || app.name}
          </h2>
          {version && <Badge>version {version}</Badge>}
        </div>
        <p class="muted small truncate">
          {app.name} · {new URL(app.url).host}
        </p>
      </div>
      {stored.profile && stored.profile !== overview.profile && (
        <Notice tone="warn" title="Learned in another browser profile">
          <p>Agents run its tools there. Trying or validating them here uses the account that is signed in here.</p>
        </Notice>
      )}
      {draftsLead && review}
      {tools.length > 0 && (
        <>
          {!busy && <Report stored={stored} />}
          <Section title="Tools">
            <ul class="list">
              {tools.map((tool) => (
                <ToolItem key={tool.recipe.id} stored={stored} tool={tool} />
              ))}
            </ul>
          </Section>
          <RecentCalls apps={[stored]} />
        </>
      )}
      {!draftsLead && review}
      <Gaps stored={stored} busy={busy} />
      <RemovedDrafts stored={stored} busy={busy} />
      <AddTool app={app} busy={busy} />
      <HeldRequests origin={originOf(app)} held={held} isOpen={tools.length + drafts.length === 0}>
        {held.some(({ verdict }) => verdict === 'read') && (
          <Button
            disabled={busy}
            onClick={() => commands.learn({ url: app.url, app: app.name, mode: modeToGoOn(stored) })}
          >
            Learn again with these reads
          </Button>
        )}
      </HeldRequests>
      <SkippedControls stored={stored} busy={busy} allowed={job?.order?.allow ?? []} />
      <RemoveApp app={app} overview={overview} />
    </>
  );
}
