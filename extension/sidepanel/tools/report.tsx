import type { JSX } from 'preact';
import type { StoredApp, ToolValidation, ValidationReport } from '../../../shared/protocol/library.ts';
import { Badge, Button, CopyLine, Empty, FailureNotice, Notice, Section } from '../../ui/kit.tsx';
import { useAction } from '../../ui/use-action.ts';
import { count, percent, when } from '../../ui/words.ts';
import { commands } from '../../ui/worker.ts';
import { Bullets } from '../recipe-details.tsx';

export function Report({ stored, busy }: { stored: StoredApp; busy: boolean }): JSX.Element {
  const { app, registerCommand } = stored;
  // A report is about to be replaced, and its button keeps the focus meanwhile.
  const validation = busy ? undefined : stored.validation;
  const action = useAction();
  const again = (
    <Button kind="quiet" busy={busy || action.busy} onClick={() => action.run(() => commands.validate(app.name))}>
      {validation ? 'Validate again' : 'Validate'}
    </Button>
  );
  return (
    <Section title="Validation" aside={again}>
      <FailureNotice failure={action.failure} />
      {validation ? <Verdict report={validation} /> : !busy && <Empty>This version has not been validated yet.</Empty>}
      {validation && registerCommand && (
        <div class="stack tight">
          <p>Clients of Rote have these tools already. To add this app to Claude Code by itself:</p>
          <CopyLine text={registerCommand} />
        </div>
      )}
    </Section>
  );
}

function Verdict({ report }: { report: ValidationReport }): JSX.Element {
  const ran = report.tools.filter(({ how }) => how !== 'skipped');
  const passed = ran.filter((tool) => tool.passed).length;
  const title = ran.length > 0 ? `${passed} of ${count(ran.length, 'tool')} passed` : 'No tool could be run';
  return (
    <Notice tone={!report.passing ? 'bad' : passed < report.tools.length ? 'warn' : 'good'} title={title}>
      {!report.passing && (
        <p>That is too few to register the app. Sign in and validate again, or learn it in Repair mode.</p>
      )}
      <details open={passed < ran.length}>
        <summary>Report of {when(report.at)}</summary>
        <div class="card stack">
          <ul class="stack tight">
            {report.tools.map((result) => (
              <Outcome key={result.tool} result={result} />
            ))}
          </ul>
          <Bullets title="Warnings" items={report.warnings} />
          <Bullets title="Left behind" items={report.leftovers} />
          <Bullets title="Not explored" items={report.unexplored} />
        </div>
      </details>
    </Notice>
  );
}

function Outcome({ result: { tool, passed, how, confidence, error } }: { result: ToolValidation }): JSX.Element {
  return (
    <li>
      <div class="row">
        <code class="grow">{tool}</code>
        <span class="muted small">{percent(confidence)}</span>
        {how === 'skipped' ? (
          <Badge tone="warn">skipped</Badge>
        ) : (
          <Badge tone={passed ? 'good' : 'bad'}>{!passed ? 'failed' : how === 'live' ? 'passed' : 'rehearsed'}</Badge>
        )}
      </div>
      {error && <p class="muted small">{error}</p>}
    </li>
  );
}
