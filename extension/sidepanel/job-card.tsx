import type { JSX } from 'preact';
import { type DraftPreview, isActive, type Job } from '../background/panel/api.ts';
import { Button, FailureNotice, Notice, Prose, Spinner } from '../ui/kit.tsx';
import { RiskBadge } from '../ui/recipe-badges.tsx';
import { useAction } from '../ui/use-action.ts';
import { count } from '../ui/words.ts';
import { commands } from '../ui/worker.ts';
import { Drawers } from './drawers.tsx';
import { ParameterNames, StepList } from './recipe-details.tsx';
import { RecordingCard } from './recording-card.tsx';

export function JobCard({ job }: { job: Job }): JSX.Element {
  if (!isActive(job)) return <EndedJob job={job} />;
  return job.recording ? <RecordingCard job={job} recording={job.recording} /> : <RunningJob job={job} />;
}

function EndedJob({
  job: { id, app, order, remark, unfinished, isOutOfTime, failure },
}: {
  job: Job;
}): JSX.Element | null {
  const action = useAction();
  const title = failure?.error ?? remark;
  if (!title) return null;
  const rest = order && { ...order, app, resume: true };
  return (
    <Notice tone={failure ? 'bad' : 'plain'} title={title}>
      {failure && <Prose text={failure.hint} />}
      <div class="row actions">
        {(unfinished || isOutOfTime) && rest && (
          <Button kind="quiet" busy={action.busy} onClick={() => action.run(() => commands.learn(rest))}>
            {isOutOfTime ? 'Keep learning' : 'Go on from where it stopped'}
          </Button>
        )}
        <Button kind="quiet" onClick={() => commands.endJob(id)}>
          Dismiss
        </Button>
      </div>
      <FailureNotice failure={action.failure} />
    </Notice>
  );
}

function RunningJob({ job }: { job: Job }): JSX.Element {
  return (
    <section class="stack">
      <div class="card stack">
        <div class="row">
          <Spinner />
          <h2 class="grow truncate">{job.title}</h2>
          <Button disabled={job.status === 'stopping'} onClick={() => commands.endJob(job.id)}>
            {job.status === 'stopping' ? 'Stopping…' : 'Stop'}
          </Button>
        </div>
        <progress aria-label={job.title} value={job.fraction ?? 0} />
        {job.phase === 'signing_in' ? (
          <Notice tone="warn" title="Sign in to the app">
            <p>Rote has reached a sign-in page. It goes on by itself once you are in, and never sees your password.</p>
          </Notice>
        ) : (
          <p class="muted small truncate">{job.message}</p>
        )}
      </div>
      {job.order && (
        <h3 class="section-title" aria-live="polite">
          {job.drafts.length > 0
            ? `${count(job.drafts.length, 'draft')} so far`
            : 'Drafts appear here as Rote finds them'}
        </h3>
      )}
      {job.drafts.length > 0 && (
        <ul class="list compact arriving">
          {job.drafts.map((draft) => (
            <ArrivingDraft key={draft.name} draft={draft} />
          ))}
        </ul>
      )}
    </section>
  );
}

function ArrivingDraft({ draft }: { draft: DraftPreview }): JSX.Element {
  const { name, description, risk, steps } = draft;
  return (
    <li class="stack tight">
      <div class="row">
        <span class="name grow truncate">{name}</span>
        <RiskBadge risk={risk} />
      </div>
      <p class="muted small">{description}</p>
      <div class="row wrap">
        <ParameterNames recipe={draft} />
      </div>
      <Drawers subject={name} drawers={{ steps: (): JSX.Element => <StepList steps={steps} /> }} />
    </li>
  );
}
