import { type JSX, render } from 'preact';
import { awaitsReview, type StoredApp } from '../../shared/protocol/library.ts';
import { isActive } from '../background/panel/api.ts';
import { Header, HostProblem } from '../ui/header.tsx';
import { Badge, Button, FailureNotice, Notice, Section } from '../ui/kit.tsx';
import { LearnCard } from '../ui/learn-card.tsx';
import { QuestionList } from '../ui/question-list.tsx';
import { EffectBadges } from '../ui/recipe-badges.tsx';
import { TaskList, WatchingLine } from '../ui/under-way.tsx';
import { useActiveTab } from '../ui/use-active-tab.ts';
import { count } from '../ui/words.ts';
import { useLiveState, useSite } from '../ui/worker.ts';
import { PopupSiteTools } from '../webmcp-ui/popup-site-tools.tsx';

function Popup(): JSX.Element {
  const tab = useActiveTab();
  const { value: site, failure } = useSite(tab?.url);
  const { jobs, questions, tasks } = useLiveState();
  const job = jobs.find((each) => isActive(each) && tab?.url.startsWith(`${each.origin}/`));
  const watches = jobs.filter((each) => isActive(each) && each.watching?.phase === 'watching');

  async function openPanel(): Promise<void> {
    if (!tab) return;
    await chrome.sidePanel.open({ windowId: tab.windowId });
    window.close();
  }

  return (
    <>
      <Header host={site?.host}>
        <Button kind="quiet" onClick={openPanel}>
          Open side panel
        </Button>
      </Header>
      <main>
        <QuestionList questions={questions} />
        <TaskList tasks={tasks} />
        {watches.map((each) => (
          <WatchingLine key={each.id} job={each} />
        ))}
        <HostProblem host={site?.host} />
        <FailureNotice failure={failure} />
        {job && !watches.includes(job) && (
          <Notice tone="good" title={job.title}>
            <p>Follow or stop it in the side panel.</p>
          </Notice>
        )}
        {tab && site && !job && <LearnCard url={tab.url} title={tab.title} site={site} onStart={openPanel} />}
        {site?.stored && <LearnedTools stored={site.stored} onReview={openPanel} />}
        {tab && <PopupSiteTools tabId={tab.id} url={tab.url} />}
      </main>
    </>
  );
}

function LearnedTools({ stored, onReview }: { stored: StoredApp; onReview(): void }): JSX.Element {
  const { tools, drafts } = stored;
  const review = awaitsReview(stored) && (
    <Button kind="quiet" onClick={onReview}>
      Review {count(drafts.length, 'draft')}
    </Button>
  );
  return (
    <Section title="Learned tools" aside={review}>
      {tools.length === 0 ? (
        <p class="muted">None is approved yet.</p>
      ) : (
        <ul class="list compact">
          {tools.map(({ recipe, policy, trouble }) => (
            <li key={recipe.id} class="row" title={recipe.description}>
              <span class="name grow truncate">{recipe.name}</span>
              {trouble && <Badge tone="bad">failing</Badge>}
              {policy !== 'allow' && <Badge>{policy}</Badge>}
              <EffectBadges recipe={recipe} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

render(<Popup />, document.body);
