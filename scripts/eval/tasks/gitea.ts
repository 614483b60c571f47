import { giteaApi } from '../apps/gitea.ts';
import type { Server } from '../apps/real-app.ts';
import type { Values } from '../choose.ts';
import { CREATE, DELETE, fresh, listsExactly, type Plan, QUERY, type Task, UPDATE } from './task.ts';

interface Issue {
  number: number;
  title: string;
  body: string;
  state: string;
  labels: { name: string }[];
}

const REPO = 'repos/demo/storefront';
const REPOSITORY = '(repo|repository)';
const BODY = 'body|content|comment|description|text';

function inRepository(name = 'storefront'): Values {
  return { 'owner|user|org': 'demo', 'repo|repository|project': name };
}

function issues(server: Server, query = ''): Promise<Issue[]> {
  return giteaApi(server, `${REPO}/issues?${query}`);
}

async function namesAt(server: Server, path: string): Promise<string[]> {
  const records = await giteaApi<{ name?: string; title?: string; body?: string }[]>(server, path);
  return records.map(({ name, title, body }) => name ?? title ?? body ?? '');
}

async function newIssue(server: Server): Promise<{ path: string; offers: Values }> {
  const { number, title } = await giteaApi<Issue>(server, `${REPO}/issues`, 'POST', { title: fresh('Flaky test ') });
  const offers = { ...inRepository(), 'number|issue_number|index|id|issue_id': number, 'issue|title': title };
  return { path: `${REPO}/issues/${number}`, offers };
}

async function newRepository(server: Server): Promise<string> {
  const name = fresh('scratch');
  await giteaApi(server, 'user/repos', 'POST', { name, auto_init: true, readme: 'Default' });
  return name;
}

function creating(entity: string, path: string): Task {
  return {
    name: `Create a ${entity}`,
    plan({ app }): Plan {
      const name = fresh(entity);
      return {
        ways: [
          {
            tool: `${CREATE}_${entity}`,
            needs: { 'name|title': name },
            offers: { ...inRepository(), 'colou?r': '#336699' },
          },
        ],
        judge: async () => (await namesAt(app, path)).includes(name),
      };
    },
  };
}

export const giteaTasks: Task[] = [
  {
    name: 'List issues',
    plan: ({ app }) => ({
      ways: [{ tool: '(list|search)_issues', offers: inRepository() }],
      judge: async (result) =>
        listsExactly(
          result,
          await namesAt(app, `${REPO}/issues?state=open`),
          await namesAt(app, `${REPO}/issues?state=all`),
        ),
    }),
  },
  {
    name: 'Search issues',
    plan: ({ app }) => ({
      ways: [{ tool: '(search|list|find)_issues', needs: { [QUERY]: 'cart' }, offers: inRepository() }],
      judge: async (result) =>
        listsExactly(result, await namesAt(app, `${REPO}/issues?q=cart`), await namesAt(app, `${REPO}/issues`)),
    }),
  },
  {
    name: 'List repositories',
    plan: ({ app }) => ({
      ways: [{ tool: '(list|search)_(repos|repositories)', offers: { 'owner|user': 'demo' } }],
      judge: async (result) => listsExactly(result, await namesAt(app, 'user/repos')),
    }),
  },
  {
    name: 'Create a repository',
    plan({ app }): Plan {
      const name = fresh('project');
      return {
        ways: [{ tool: `${CREATE}_${REPOSITORY}`, needs: { 'repo_name|repository_name|name': name } }],
        judge: async () => (await namesAt(app, 'user/repos')).includes(name),
      };
    },
  },
  {
    name: 'Create an issue',
    plan({ app }): Plan {
      const [title, body] = [fresh('Broken "link" '), fresh('Seen on <staging> ')];
      return {
        ways: [{ tool: `${CREATE}_issue`, needs: { title, [BODY]: body }, offers: inRepository() }],
        judge: async () =>
          (await issues(app)).filter((issue) => issue.title === title && issue.body === body).length === 1,
      };
    },
  },
  {
    name: 'Label an issue',
    async plan({ app }): Promise<Plan> {
      const { path, offers } = await newIssue(app);
      const title = fresh('Labelled ');
      const { number } = await giteaApi<Issue>(app, path);
      return {
        ways: [
          {
            tool: `label_issue|(${UPDATE}|add)_issue(_labels?)?|add_label_to_issue`,
            needs: { 'labels?': 'bug' },
            offers,
          },
          { tool: `${CREATE}_issue`, needs: { title, 'labels?': 'bug' }, offers: inRepository() },
        ],
        judge: async () =>
          (await issues(app, 'labels=bug')).some((issue) => issue.number === number || issue.title === title),
      };
    },
  },
  {
    name: 'Comment',
    async plan({ app }): Promise<Plan> {
      const { path, offers } = await newIssue(app);
      const body = fresh('Seen again on build ');
      return {
        ways: [{ tool: `comment(_on)?_issue|${CREATE}(_issue)?_comment`, needs: { [BODY]: body }, offers }],
        judge: async () => (await namesAt(app, `${path}/comments`)).join() === body,
      };
    },
  },
  {
    name: 'Close an issue',
    async plan({ app }): Promise<Plan> {
      const { path, offers } = await newIssue(app);
      return {
        ways: [{ tool: 'close_issue|set_issue_closed', offers: { ...offers, closed: true } }],
        judge: async () => (await giteaApi<Issue>(app, path)).state === 'closed',
      };
    },
  },
  {
    name: 'Star another repository',
    async plan({ app }): Promise<Plan> {
      const name = await newRepository(app);
      const tool = `star(_${REPOSITORY})?|(set|toggle)(_${REPOSITORY})?_star(red)?`;
      return {
        ways: [
          { tool, needs: { 'repo|repository|name': name }, offers: { owner: 'demo', 'starred|star|on|state': true } },
        ],
        judge: async () => (await namesAt(app, 'user/starred')).includes(name),
      };
    },
  },
  {
    name: 'Edit a file',
    plan({ app }): Plan {
      const text = fresh('Edited ');
      const offers = { ...inRepository(), 'branch|ref': 'main', 'path|file|filename|file_name': 'README.md' };
      return {
        ways: [{ tool: `${UPDATE}_(file|readme)`, needs: { 'content|text|body': text }, offers }],
        judge: async () =>
          atob((await giteaApi<{ content: string }>(app, `${REPO}/contents/README.md`)).content).includes(text),
      };
    },
  },
  creating('label', `${REPO}/labels`),
  creating('milestone', `${REPO}/milestones`),
  {
    name: 'Delete a repository',
    last: true,
    async plan({ app }): Promise<Plan> {
      const others = await namesAt(app, 'user/repos');
      const name = await newRepository(app);
      const offers = { owner: 'demo', 'repo_name|repository_name|name|confirm\\w*': name };
      return {
        ways: [{ tool: `${DELETE}(_this)?_${REPOSITORY}`, needs: { 'repo|repository': name }, offers }],
        judge: async () => (await namesAt(app, 'user/repos')).join() === others.join(),
      };
    },
  },
];
