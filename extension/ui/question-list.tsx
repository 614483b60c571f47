import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PendingQuestion } from '../background/panel/api.ts';
import { Button } from './kit.tsx';
import { commands } from './worker.ts';

/** Longer than a double click. A question that has just moved under the pointer has not been read. */
const UNREAD_MS = 700;

export function QuestionList({ questions }: { questions: PendingQuestion[] }): JSX.Element | null {
  if (questions.length === 0) return null;
  // A question counts as new again whenever one above it goes.
  const placeOf = (index: number): string => String(questions.slice(0, index + 1).map(({ id }) => id));
  return (
    <div class="stack" role="alert">
      {questions.map((question, index) => (
        <Question key={placeOf(index)} question={question} />
      ))}
    </div>
  );
}

function Question({ question }: { question: PendingQuestion }): JSX.Element {
  const [isUnread, setUnread] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setUnread(false), UNREAD_MS);
    return (): void => clearTimeout(timer);
  }, []);
  const { id, text, detail } = question;
  const answer = ({ detail: clicks }: MouseEvent, yes: boolean): unknown => clicks > 1 || commands.answer(id, yes);
  return (
    <section class="notice warn stack">
      <h2 class="section-title">An agent is waiting for you</h2>
      <strong id={id}>{text}</strong>
      {detail && <p class="as-written">{detail}</p>}
      <div class="row">
        <Button kind="primary" aria-describedby={id} disabled={isUnread} onClick={(event) => answer(event, true)}>
          Yes
        </Button>
        <Button aria-describedby={id} disabled={isUnread} onClick={(event) => answer(event, false)}>
          No
        </Button>
      </div>
    </section>
  );
}
