import { giteaApi } from '../apps/gitea.ts';
import { fresh } from '../tasks/task.ts';
import { follow, type Teaching, typeInto, type Use } from './scenario.ts';

interface Issue {
  title: string;
  body: string;
  labels: { name: string }[];
}

const LABELS = '.issue-sidebar-combo:has(input[name=label_ids]) .ui.dropdown';

export const labelledIssue: Teaching = {
  app: 'gitea',
  name: 'An issue with a label from its dropdown',

  async teach(agent, app): Promise<void> {
    await agent.look({ url: app.startUrl });
    await agent.act({ do: 'click', on: 'link New Issue' });
    await agent.act(
      { do: 'fill', on: 'field Title', value: 'Taught issue', param: 'title' },
      { do: 'fill', on: /field Leave a comment/, value: 'Taught body', param: 'body' },
      { do: 'select', on: /dropdown Labels/, value: ['bug'], param: 'labels' },
      { do: 'click', on: 'button Create Issue' },
    );
  },

  async show(page): Promise<void> {
    await follow(page, 'a.issue-list-new');
    await typeInto(page, '#issue_title', 'Shown issue');
    await page.mouse.click(8, 500);
    await typeInto(page, 'textarea[name=content]', 'Shown body');
    await page.locator(LABELS).click();
    await page.locator(`${LABELS} .item[data-value="1"]`).click();
    await page.mouse.click(8, 500);
    await follow(page, '#new-issue button.primary');
  },

  use(app): Use {
    const [title, body] = [fresh('Broken "link" '), fresh('Seen on <staging> ')];
    const isIt = (issue: Issue): boolean =>
      issue.title === title && issue.body === body && issue.labels.map(({ name }) => name).join() === 'enhancement';
    return {
      needs: { title, 'body|content|comment': body, 'labels?': 'enhancement' },
      judge: async () => (await giteaApi<Issue[]>(app, 'repos/demo/storefront/issues')).filter(isIt).length === 1,
    };
  },
};
