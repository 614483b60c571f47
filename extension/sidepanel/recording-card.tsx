import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Job, RecordingState } from '../background/panel/api.ts';
import { Button, Empty, FailureNotice, Notice, Spinner } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { commands } from '../ui/worker.ts';
import { ConfirmButton } from './confirm-button.tsx';

export function RecordingCard({ job, recording }: { job: Job; recording: RecordingState }): JSX.Element {
  const { origin } = job;
  const { phase, steps, pointing, problem, name: offered, unrecorded = [] } = recording;
  const action = useAction();
  const heading = useRef<HTMLHeadingElement>(null);
  const isRecording = phase === 'recording';
  useEffect(() => heading.current?.focus(), []);

  function stop(event: SubmitEvent): void {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget as HTMLFormElement).get('name'));
    void action.run(() => commands.stopRecording(origin, name));
  }

  return (
    <section class="stack">
      <form class="card stack" onSubmit={stop}>
        <div class="row">
          {isRecording ? <span class="recording-light" aria-hidden="true" /> : <Spinner />}
          <h2 class="grow truncate" ref={heading} tabIndex={-1}>
            {isRecording ? job.title : phase === 'starting' ? 'Getting ready' : 'Making the draft'}
          </h2>
          <Button type="submit" kind="primary" busy={action.busy} disabled={!isRecording}>
            Stop
          </Button>
        </div>
        <p class="muted small" role="status">
          {isRecording
            ? 'Do the task once, for real. What you type or choose, and the row you click, become parameters. Passwords are never recorded.'
            : job.message}
        </p>
        <div class="field">
          <label for="recording-name">Name</label>
          <input
            id="recording-name"
            name="name"
            defaultValue={offered}
            placeholder="Optional, such as archive_note"
            spellcheck={false}
          />
        </div>
        <FailureNotice failure={action.failure ?? problem} />
      </form>
      {unrecorded.map((host) => (
        <Notice key={host} tone="warn" title={`What you do in the tab on ${host} is not recorded`}>
          <p>A tool stays in its own app.</p>
        </Notice>
      ))}
      {steps.length === 0 ? (
        <Empty>Your steps appear here.</Empty>
      ) : (
        <ol class="list compact numbered" aria-label="Recorded steps">
          {steps.map(({ id, text }) => (
            <li key={id} class="row">
              <span class="grow">{text}</span>
              <Button
                kind="quiet"
                aria-label={`Remove: ${text}`}
                disabled={!isRecording}
                onClick={() => action.run(() => commands.removeStep(origin, id))}
              >
                Remove
              </Button>
            </li>
          ))}
        </ol>
      )}
      {pointing && (
        <Notice tone="good" title={`Click the ${pointing} in the page`}>
          <p>The app does not get that click.</p>
        </Notice>
      )}
      <div class="row wrap">
        {(['list', 'record', 'value'] as const).map((what) => (
          <Button
            key={what}
            aria-pressed={pointing === what}
            disabled={!isRecording}
            onClick={() => action.run(() => commands.pointAt(origin, pointing === what ? null : what))}
          >
            Return a {what}
          </Button>
        ))}
        <span class="grow" />
        <ConfirmButton label="Discard" onConfirm={() => commands.endJob(job.id)} />
      </div>
    </section>
  );
}
