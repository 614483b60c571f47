import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { StoredApp } from '../../../shared/protocol/library.ts';
import { Empty } from '../../ui/kit.tsx';
import { Filter } from '../filter.tsx';
import { fitting, groupsOf } from '../grouping.ts';
import { ToolItem } from './tool-item.tsx';

export function ToolList({
  stored,
  busy,
  onDrafted,
}: {
  stored: StoredApp;
  busy: boolean;
  onDrafted(): void;
}): JSX.Element {
  const [text, setText] = useState('');
  const shown = fitting(stored.tools, text);
  return (
    <div class="stack">
      <Filter label="Filter tools" text={text} onText={setText} />
      {shown.length === 0 && <Empty>No tool fits that.</Empty>}
      {groupsOf(shown, stored.types).map(({ title, items }) => (
        <section key={title} class="group">
          <h3 class="sentence">{title}</h3>
          <ul class="list">
            {items.map((tool) => (
              <ToolItem key={tool.recipe.id} stored={stored} tool={tool} busy={busy} onDrafted={onDrafted} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
