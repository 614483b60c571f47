import type { JSX } from 'preact';
import type { PendingQuestion } from '../background/panel/api.ts';
import { Button } from './kit.tsx';
import { commands } from './worker.ts';

export function QuestionList({ questions }: { questions: PendingQuestion[] }): JSX.Element | null {
  if (questions.length === 0) return null;
  return (
    <div class="stack" role="alert">
      {questions.map(({ id, text, detail }) => (
        <section key={id} class="notice warn stack">
          <h2 class="section-title">An agent is waiting for you</h2>
          <strong id={id}>{text}</strong>
          {detail && <p class="as-written">{detail}</p>}
          <div class="row">
            <Button kind="primary" aria-describedby={id} onClick={() => commands.answer(id, true)}>
              Yes
            </Button>
            <Button aria-describedby={id} onClick={() => commands.answer(id, false)}>
              No
            </Button>
          </div>
        </section>
      ))}
    </div>
  );
}
