import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type AppSummary, awaitsReview } from '../../shared/protocol/library.ts';
import { originOf } from '../../shared/recipe/app.ts';
import { isActive, type Job, type Overview, type Site } from '../background/panel/api.ts';
import { Header, HostProblem } from '../ui/header.tsx';
import { Button, FailureNotice } from '../ui/kit.tsx';
import { LearnCard } from '../ui/learn-card.tsx';
import { QuestionList } from '../ui/question-list.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { TaskList } from '../ui/under-way.tsx';
import { useActiveTab } from '../ui/use-active-tab.ts';
import { count } from '../ui/words.ts';
import { useApp, useLiveState, useOverview, useSite } from '../ui/worker.ts';
import { PanelSiteTools } from '../webmcp-ui/panel-site-tools.tsx';
import { ActivityView } from './activity/activity-view.tsx';
import { TeachButtons } from './add-tool.tsx';
import { AppView } from './app-view.tsx';
import { Alarms, HeldRequests } from './held-requests.tsx';
import { JobCard } from './job-card.tsx';
import { LibraryView } from './library-view.tsx';

function SidePanel(): JSX.Element {
  const tab = useActiveTab();
  const { value: site, failure: siteFailure } = useSite(tab?.url);
  const isConnected = site?.host.status === 'connected';
  const { value: overview, failure } = useOverview(isConnected);
  const { jobs, questions, tasks } = useLiveState();
  const [opened, open] = useOpenedApp(jobs, overview, site);
  const { value: stored, failure: appFailure } = useApp(opened);
  const [part, setPart] = useState<'Apps' | 'Activity'>('Apps');
  const job = jobs.find((each) => each.app === opened);
  const isShowing = jobs.some((each) => (each.recording ?? each.watching) && isActive(each));
  const busyOrigins = jobs.filter(isActive).map(({ origin }) => origin);
  const isTabBusy = busyOrigins.some((origin) => tab?.url.startsWith(`${origin}/`));
  // A recording that did not replay may need a request that was held.
  const stuck = jobs.find((job) => isActive(job) && job.recording?.problem);

  return (
    <>
      <Header host={site?.host}>
        {questions.length > 0 ? (
          <Button kind="primary" onClick={() => window.scrollTo(0, 0)}>
            {count(questions.length, 'question')}
          </Button>
        ) : (
          opened && (
            <Button kind="quiet" onClick={() => open(undefined)}>
              All apps
            </Button>
          )
        )}
      </Header>
      <main>
        <QuestionList questions={questions} />
        <TaskList tasks={tasks} />
        <HostProblem host={site?.host} />
        <FailureNotice
          failure={siteFailure ?? (isConnected ? (failure ?? (opened ? appFailure : undefined)) : undefined)}
        />
        {Object.entries(overview?.held ?? {}).map(([origin, held]) => (
          <Alarms key={origin} origin={origin} held={held} />
        ))}
        {jobs.map((job) => (
          <JobCard key={job.id} job={job} />
        ))}
        {stuck && <HeldRequests origin={stuck.origin} held={overview?.held[stuck.origin] ?? []} isOpen />}
        {isShowing ? null : opened && overview ? (
          stored?.app.name === opened && (
            <AppView
              key={[opened, stored.version, job?.order && job.id, job?.order && isActive(job)].join()}
              stored={stored}
              overview={overview}
              busy={busyOrigins.includes(originOf(stored.app))}
              job={job}
            />
          )
        ) : (
          <Tabs<'Apps' | 'Activity'>
            tabs={{ Apps: null, ...(isConnected && { Activity: null }) }}
            shown={isConnected ? part : 'Apps'}
            onShow={setPart}
          >
            {part === 'Activity' && isConnected ? (
              <ActivityView />
            ) : (
              <>
                {tab && site && !isTabBusy && (
                  <LearnCard url={tab.url} title={tab.title} site={site}>
                    <TeachButtons url={tab.url} disabled={!isConnected} />
                  </LearnCard>
                )}
                {tab && <PanelSiteTools tabId={tab.id} url={tab.url} />}
                {overview && <LibraryView overview={overview} onOpen={open} />}
              </>
            )}
          </Tabs>
        )}
      </main>
    </>
  );
}

/** The app on show: the person's choice, else the one that learning has just ended on, else one that awaits review. */
function useOpenedApp(
  jobs: Job[],
  overview: Overview | undefined,
  site: Site | undefined,
): [string | undefined, (name: string | undefined) => void] {
  const [choice, setChoice] = useState<{ name?: string; after: string }>();
  const latest = jobs.at(-1);
  // A choice holds until learning, a recording or a watch starts or ends.
  const drafting = latest?.order ?? latest?.recording ?? latest?.watching;
  const moment = latest && drafting ? `${latest.id} ${isActive(latest)}` : (choice?.after ?? '');
  const setName = (name: string | undefined): void => setChoice({ name, after: moment });

  function suggestion(apps: AppSummary[]): string | undefined {
    if (drafting && latest?.status !== 'done') return undefined;
    if (choice) return latest?.app ?? (latest?.recording && site?.stored?.app.name);
    return site?.stored && awaitsReview(site.stored)
      ? site.stored.app.name
      : apps.find(({ toReview }) => toReview > 0)?.app.name;
  }

  const name = choice?.after === moment ? choice.name : overview && suggestion(overview.apps);
  useEffect(() => {
    if (overview && choice?.after !== moment) setName(name);
  });
  return [overview?.apps.find(({ app }) => app.name === name)?.app.name, setName];
}

render(<SidePanel />, document.body);
