import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SiteTool } from '../../shared/webmcp/site-tool.ts';
import type { TabTools } from '../background/webmcp/messages.ts';
import { Badge, Button, Empty, FailureNotice, Section } from '../ui/kit.tsx';
import { SchemaForm } from '../ui/schema-form.tsx';
import { useAction } from '../ui/use-action.ts';
import { keyOf, SECTION_TITLE, ToolSummary } from './tool-summary.tsx';
import { askWorker, type TabProps, useSiteTools } from './use-site-tools.ts';

type Pin = TabTools['pinned'][number];

export function PanelSiteTools({ tabId, url }: TabProps): JSX.Element {
  const listed = useSiteTools({ tabId, url });
  const { tools = [], pinned = [], isAllowed } = listed ?? {};
  const pinnedElsewhere = pinned.filter((pin) => !tools.some((tool) => isSame(pin, tool)));
  return (
    <>
      <Section title={SECTION_TITLE} aside={tools.length > 0 && <Badge tone="good">{tools.length}</Badge>}>
        {tools.length === 0 ? (
          <Empty>{listed ? 'This page declares none.' : 'Looking…'}</Empty>
        ) : (
          <ul class="list">
            {tools.map((tool) => (
              <ToolItem
                key={keyOf(tool)}
                tabId={tabId}
                tool={tool}
                pin={pinned.find((pin) => isSame(pin, tool))}
                canPin={isAllowed !== undefined && tools.filter((other) => isSame(other, tool)).length === 1}
              />
            ))}
          </ul>
        )}
        {tools.length > 0 && isAllowed === false && URL.canParse(url) && <AllowSite url={new URL(url)} />}
      </Section>
      {pinnedElsewhere.length > 0 && (
        <Section title="Pinned from other pages">
          <ul class="list">
            {pinnedElsewhere.map((pin) => (
              <PinnedItem key={pin.mcpName} pin={pin} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function isSame(one: Pick<SiteTool, 'origin' | 'name'>, other: SiteTool): boolean {
  return one.origin === other.origin && one.name === other.name;
}

function ToolItem({
  tabId,
  tool,
  pin,
  canPin,
}: {
  tabId: number;
  tool: SiteTool;
  pin?: Pin;
  canPin: boolean;
}): JSX.Element {
  const [isTrying, setTrying] = useState(false);
  const pinning = useAction();
  const { name, origin, frame, schemaError } = tool;
  const inTab = { tabId, name, origin, frame };
  const togglePin = (): Promise<void> => pinning.run(() => (pin ? askWorker('unpin', pin) : askWorker('pin', inTab)));
  return (
    <li class="stack">
      <div class="stack tight">
        <ToolSummary tool={tool} length={400} />
        {schemaError && <p class="small">It cannot be called. Its schema is wrong: {schemaError}.</p>}
        {pin && (
          <p class="muted small">
            Agents see it as <code>{pin.mcpName}</code>
          </p>
        )}
      </div>
      {!schemaError && (
        <div class="row">
          <Button aria-label={`Try ${name}`} aria-expanded={isTrying} onClick={() => setTrying(!isTrying)}>
            Try
          </Button>
          {(canPin || pin) && (
            <Button
              kind="quiet"
              aria-label={`${pin ? 'Unpin' : 'Pin'} ${name}`}
              busy={pinning.busy}
              onClick={togglePin}
            >
              {pin ? 'Unpin' : 'Pin'}
            </Button>
          )}
        </div>
      )}
      <FailureNotice failure={pinning.failure} />
      {isTrying && (
        <SchemaForm
          schema={tool.inputSchema}
          submitLabel="Run"
          note="Runs for real, in this tab."
          run={(args) => askWorker('try', { ...inTab, args })}
        />
      )}
    </li>
  );
}

function AllowSite({ url }: { url: URL }): JSX.Element {
  const allowing = useAction();
  return (
    <div class="card stack">
      <p class="muted small">
        Agents reach these tools in a separate browser, signed out. Allow {url.host}, or pin a tool, to let them use the
        site in this browser, signed in as you.
      </p>
      <div class="row">
        <Button busy={allowing.busy} onClick={() => allowing.run(() => askWorker('allow', { origin: url.origin }))}>
          Allow this site
        </Button>
      </div>
      <FailureNotice failure={allowing.failure} />
    </div>
  );
}

function PinnedItem({ pin }: { pin: Pin }): JSX.Element {
  const unpinning = useAction();
  return (
    <li class="stack">
      <div class="row">
        <div class="grow">
          <h3 class="name">{pin.name}</h3>
          <p class="muted small truncate">{pin.url}</p>
        </div>
        <Button
          kind="quiet"
          aria-label={`Unpin ${pin.name}`}
          busy={unpinning.busy}
          onClick={() => unpinning.run(() => askWorker('unpin', pin))}
        >
          Unpin
        </Button>
      </div>
      <FailureNotice failure={unpinning.failure} />
    </li>
  );
}
