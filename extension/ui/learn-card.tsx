import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LEARN_MODES, LEARNING_CAVEAT, type LearnMode } from '../../shared/protocol/learning.ts';
import { parseWebUrl } from '../../shared/recipe/app.ts';
import { type Failure, toFailure } from '../../shared/result/result.ts';
import type { Site } from '../background/panel/api.ts';
import { Notice } from './kit.tsx';
import { LearnButton } from './learn-button.tsx';
import { count } from './words.ts';

const MODES: Record<LearnMode, { label: string; does: string }> = {
  fresh: { label: 'Fresh', does: 'Explores from nothing. Your tools stay until you approve the new ones.' },
  extend: { label: 'Extend', does: 'Keeps your tools and looks for new ones.' },
  repair: { label: 'Repair', does: 'Tests each tool and mends what the app has moved.' },
  separate: { label: 'Separate', does: 'Makes a second, independent set of tools.' },
};

interface LearnCardProps {
  url: string;
  title: string;
  site: Site;
  /** Called during the click that starts learning. */
  onStart?(): void;
  /** Other ways to get a tool. */
  children?: ComponentChildren;
}

export function LearnCard({ url, title, site, onStart, children }: LearnCardProps): JSX.Element {
  const { stored, checkpointDrafts, host } = site;
  const [chosen, setChosen] = useState<LearnMode>('extend');
  const refusal = whyNotLearnable(url);
  if (refusal) {
    return (
      <Notice title="Rote cannot learn this page">
        <p>
          {refusal.error} {refusal.hint}
        </p>
      </Notice>
    );
  }

  const order = { url, app: stored?.app.name };
  // Before the first approval, learning again adds to the drafts that wait.
  const mode = stored?.version ? chosen : stored?.drafts.length ? 'extend' : 'fresh';
  const disabled = host.status !== 'connected';
  return (
    <section class="card stack">
      <div>
        <h2 class="truncate">{stored?.app.displayName || title || new URL(url).host}</h2>
        <p class="muted small truncate">{new URL(url).host}</p>
      </div>
      {stored?.version && <ModeChoice mode={chosen} onChange={setChosen} />}
      <LearnButton
        kind="primary"
        wide
        disabled={disabled}
        aria-describedby="caveat"
        order={{ ...order, mode }}
        stored={stored}
        onStart={onStart}
      >
        Learn this app
      </LearnButton>
      {checkpointDrafts !== undefined && (
        <LearnButton disabled={disabled} order={{ ...order, resume: true }} onStart={onStart}>
          Go on from where it stopped ({count(checkpointDrafts, 'draft')})
        </LearnButton>
      )}
      {children}
      <p class="muted small" id="caveat">
        {LEARNING_CAVEAT} {children ? 'Learning or recording' : 'Learning'} also lets agents use this site.
      </p>
    </section>
  );
}

function ModeChoice({ mode, onChange }: { mode: LearnMode; onChange(mode: LearnMode): void }): JSX.Element {
  return (
    <fieldset class="stack tight" aria-describedby="mode-does">
      <legend class="visually-hidden">How to learn it again</legend>
      <div class="segments">
        {LEARN_MODES.map((each) => (
          <label key={each}>
            <input type="radio" name="mode" value={each} checked={each === mode} onChange={() => onChange(each)} />
            {MODES[each].label}
          </label>
        ))}
      </div>
      <p class="small" id="mode-does">
        {MODES[mode].does}
      </p>
    </fieldset>
  );
}

function whyNotLearnable(url: string): Failure | undefined {
  try {
    parseWebUrl(url || 'about:blank');
    return undefined;
  } catch (error) {
    return toFailure(error);
  }
}
