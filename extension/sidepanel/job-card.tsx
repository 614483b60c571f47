import type { JSX } from 'preact';
import { type DraftPreview, isActive, type Job, type WatchingState } from '../background/panel/api.ts';
import { Button, FailureNotice, Notice, Prose, Spinner } from '../ui/kit.tsx';
import { EffectBadges } from '../ui/recipe-badges.tsx';
import { WatchingLine } from '../ui/under-way.tsx';
import { useAction } from '../ui/use-action.ts';
import { count } from '../ui/words.ts';
import { commands } from '../ui/worker.ts';
import { Drawers } from './drawers.tsx';
import { ParameterNames, StepList } from './recipe-details.tsx';
import { RecordingCard } from './recording-card.tsx';

export function JobCard({ job }: { job: Job }): JSX.Element {
  if (!isActive(job)) return <EndedJob job={job} />;
  if (job.watching) return <WatchingJob job={job} watching={job.watching} />;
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
      {job.order && <ArrivingDrafts drafts={job.drafts} empty="Drafts appear here as Rote finds them" />}
    </section>
  );
}

function WatchingJob({
  job,
  watching: { phase, waiting, passedOver },
}: {
  job: Job;
  watching: WatchingState;
}): JSX.Element {
  return (
    <section class="stack">
      <div class="card stack">
        {phase === 'watching' ? (
          <WatchingLine job={job} />
        ) : (
          <div class="row">
            <Spinner />
            <h2 class="grow truncate">{phase === 'starting' ? 'Getting ready' : 'Finishing the drafts'}</h2>
            <Button onClick={() => commands.endJob(job.id)}>{phase === 'starting' ? 'Cancel' : 'Skip the rest'}</Button>
          </div>
        )}
        <p class="muted small">
          {phase === 'finishing'
            ? 'Rote is no longer watching.'
            : 'Work as usual, in any tab of this app. Rote drafts a tool for each thing that you do. Other sites, passwords and card numbers are never recorded.'}
        </p>
        {waiting > 0 && (
          <p class="muted small">Trying out {count(waiting, 'thing')} that you did, with nothing saved.</p>
        )}
        {passedOver.map((reason) => (
          <p key={reason} class="small">
            {reason}
          </p>
        ))}
      </div>
      <ArrivingDrafts drafts={job.drafts} empty="Drafts appear here as you work" />
    </section>
  );
}

function ArrivingDrafts({ drafts, empty }: { drafts: DraftPreview[]; empty: string }): JSX.Element {
  return (
    <>
      <h3 class="section-title" aria-live="polite">
        {drafts.length > 0 ? `${count(drafts.length, 'draft')} so far` : empty}
      </h3>
      {drafts.length > 0 && (
        <ul class="list compact arriving">
          {drafts.map((draft) => (
            <ArrivingDraft key={draft.name} draft={draft} />
          ))}
        </ul>
      )}
    </>
  );
}

function ArrivingDraft({ draft }: { draft: DraftPreview }): JSX.Element {
  const { name, description, steps } = draft;
  return (
    <li class="stack tight">
      <div class="row">
        <span class="name grow truncate">{name}</span>
        <EffectBadges recipe={draft} />
      </div>
      <p class="muted small">{description}</p>
      <ParameterNames recipe={draft} />
      <Drawers subject={name} drawers={{ steps: (): JSX.Element => <StepList steps={steps} /> }} />
    </li>
  );
}
