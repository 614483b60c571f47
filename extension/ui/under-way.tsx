import type { JSX } from 'preact';
import type { TaskGrant } from '../../shared/runtime/task-grants.ts';
import type { Job } from '../background/panel/api.ts';
import { Button } from './kit.tsx';
import { commands } from './worker.ts';

export function TaskList({ tasks }: { tasks: TaskGrant[] }): JSX.Element {
  return (
    <>
      {tasks.map(({ id, origin, task }) => (
        <section key={id} class="notice warn stack" role="status">
          <div class="row">
            <h2 class="section-title grow">An agent is at work on {new URL(origin).host}</h2>
            <Button aria-describedby={id} onClick={() => commands.endTask(id)}>
              End task
            </Button>
          </div>
          <p class="as-written" id={id}>
            {task}
          </p>
        </section>
      ))}
    </>
  );
}

export function WatchingLine({ job }: { job: Job }): JSX.Element {
  return (
    <div class="row">
      <span class="recording-light" aria-hidden="true" />
      <h2 class="grow truncate">{job.title}</h2>
      <Button kind="primary" onClick={() => commands.stopWatching(job.origin)}>
        Stop
      </Button>
    </div>
  );
}
