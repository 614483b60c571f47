import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { modeToGoOn } from '../../shared/lifecycle/learn.ts';
import { awaitsReview, type StoredApp } from '../../shared/protocol/library.ts';
import { originOf } from '../../shared/recipe/app.ts';
import type { Job, OpenedApp, Overview } from '../background/panel/api.ts';
import { Badge, Button, Empty, Notice } from '../ui/kit.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { count } from '../ui/words.ts';
import { commands } from '../ui/worker.ts';
import { ActivityView } from './activity/activity-view.tsx';
import { AddTool } from './add-tool.tsx';
import { Gaps } from './gaps.tsx';
import { HeldRequests } from './held-requests.tsx';
import { RemoveApp } from './remove-app.tsx';
import { RemovedDrafts } from './removed-drafts.tsx';
import { DraftReview } from './review/draft-review.tsx';
import { SkippedControls } from './skipped-controls.tsx';
import { Report } from './tools/report.tsx';
import { ToolList } from './tools/tool-list.tsx';

interface AppViewProps {
  stored: OpenedApp;
  overview: Overview;
  /** A job is running on the app's origin. */
  busy: boolean;
  job?: Job;
}

type Tab = 'Drafts' | 'Tools' | 'Activity';

export function AppView({ stored, overview, busy, job }: AppViewProps): JSX.Element {
  const { app, version, tools, drafts } = stored;
  const newest = job?.recording?.draft;
  const heading = useRef<HTMLHeadingElement>(null);
  const [chosen, show] = useState<Tab>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: not on a tick, or the last untick would turn the page
  const draftsLead = useMemo(
    () => awaitsReview(stored) || drafts.some(({ recipe }) => recipe.id === newest),
    [stored.pending?.mode, drafts.map(({ recipe }) => recipe.id).join()],
  );
  const wanted = chosen ?? (draftsLead ? 'Drafts' : 'Tools');
  const shown = wanted === 'Drafts' && drafts.length === 0 ? 'Tools' : wanted;
  const tabs = {
    ...(drafts.length > 0 && { Drafts: <Badge tone={awaitsReview(stored) ? 'warn' : 'plain'}>{drafts.length}</Badge> }),
    Tools: <Badge>{tools.length}</Badge>,
    Activity: null,
  };
  useEffect(() => {
    window.scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  return (
    <>
      <div>
        <div class="row">
          <h2 class="grow truncate title" ref={heading} tabIndex={-1}>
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
      <Tabs<Tab> tabs={tabs} shown={shown} onShow={show}>
        {shown === 'Drafts' && <DraftReview stored={stored} busy={busy} newest={newest} />}
        {shown === 'Tools' && (
          // A draft that arrives must not take away a form that is being filled in.
          <div class="stack loose" onInput={() => show('Tools')}>
            <Tools stored={stored} busy={busy} onDrafted={() => show('Drafts')} />
          </div>
        )}
        {shown === 'Activity' ? (
          <ActivityView app={app.name} />
        ) : (
          <WaysOn stored={stored} overview={overview} busy={busy} job={job} />
        )}
      </Tabs>
    </>
  );
}

function Tools({ stored, busy, onDrafted }: { stored: StoredApp; busy: boolean; onDrafted(): void }): JSX.Element {
  const failing = stored.tools.filter(({ trouble }) => trouble).map(({ recipe }) => recipe);
  const parts = [
    <Report key="report" stored={stored} busy={busy} />,
    <ToolList key="tools" stored={stored} busy={busy} onDrafted={onDrafted} />,
  ];
  if (stored.tools.length === 0) return <Empty>No tool is approved yet.</Empty>;
  return (
    <>
      {failing.length > 0 && (
        <div class="notice bad stack tight" role="status">
          <strong>{count(failing.length, 'tool')} failing</strong>
          <div class="row wrap">
            {failing.map(({ id, name }) => (
              <a key={id} class="name" href={`#tool-${id}`}>
                {name}
              </a>
            ))}
          </div>
        </div>
      )}
      {failing.length > 0 ? parts.toReversed() : parts}
    </>
  );
}

/** What the app still lacks, and how to get it. */
function WaysOn({ stored, overview, busy, job }: AppViewProps): JSX.Element {
  const { app, tools, drafts, held } = stored;
  return (
    <>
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
