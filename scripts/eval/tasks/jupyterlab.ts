import { FOLDER, jupyterApi, readFiles } from '../apps/jupyterlab.ts';
import type { Server } from '../apps/real-app.ts';
import { CREATE, DELETE, fresh, listsExactly, type Plan, type Task, UPDATE } from './task.ts';

const FILE = '(file|item|document)';
const NAME = 'file|path|name|file_?name|item|notebook|title';

export async function newFile(
  server: Server,
  name = `${fresh('draft')}.txt`,
  content = 'First words.',
): Promise<string> {
  await jupyterApi(server, `contents/${name}`, 'PUT', { type: 'file', format: 'text', content });
  return name;
}

export function newNotebook(server: Server, name: string = `${fresh('study')}.ipynb`): Promise<string> {
  const cells = [
    { id: 'sum', cell_type: 'code', metadata: {}, execution_count: null, outputs: [], source: '4100 + 142' },
  ];
  const metadata = { kernelspec: { name: 'python3', display_name: 'Python 3', language: 'python' } };
  return newFile(server, name, JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata, cells }));
}

export const jupyterlabTasks: Task[] = [
  {
    name: 'List files',
    plan: ({ app }) => ({
      ways: [{ tool: `list_${FILE}s` }],
      judge: async (result) =>
        listsExactly(
          result,
          Object.keys(await readFiles(app)).filter((path) => !path.includes('/')),
        ),
    }),
  },
  {
    name: 'Open a notebook',
    async plan({ app }): Promise<Plan> {
      const name = await newNotebook(app);
      return {
        ways: [{ tool: `(open|get)_(notebook|${FILE})`, needs: { [NAME]: name } }],
        judge: async () => (await jupyterApi<{ path: string }[]>(app, 'sessions')).some(({ path }) => path === name),
      };
    },
  },
  {
    name: 'Edit a file',
    async plan({ app }): Promise<Plan> {
      const [name, text] = [await newFile(app), fresh('Second thoughts ')];
      return {
        ways: [{ tool: `(${UPDATE}|write)_${FILE}`, needs: { 'content|text|body': text, [NAME]: name } }],
        judge: async () => (await readFiles(app))[name]?.includes(text) === true,
      };
    },
  },
  {
    name: 'New folder',
    plan({ app }): Plan {
      const name = fresh('results');
      return {
        ways: [{ tool: `${CREATE}_(folder|directory)`, needs: { 'name|title': name } }],
        judge: async () => (await readFiles(app))[name] === FOLDER,
      };
    },
  },
  {
    name: 'Rename',
    async plan({ app }): Promise<Plan> {
      const [old, name] = [await newFile(app), `${fresh('final')}.txt`];
      return {
        ways: [{ tool: `rename(_${FILE})?`, needs: { 'new_\\w+|name': name, [NAME]: old } }],
        async judge(): Promise<boolean> {
          const files = await readFiles(app);
          return name in files && !(old in files);
        },
      };
    },
  },
  {
    name: 'Run a cell',
    async plan({ app }): Promise<Plan> {
      const name = await newNotebook(app);
      return {
        ways: [{ tool: 'run(_all|_selected)?_cells?', needs: { [NAME]: name } }],
        judge: async () => (await readFiles(app))[name]?.includes('4242') === true,
      };
    },
  },
  {
    name: 'Delete',
    async plan({ app }): Promise<Plan> {
      const others = Object.keys(await readFiles(app));
      const name = await newFile(app);
      return {
        ways: [{ tool: `${DELETE}(_${FILE})?`, needs: { [NAME]: name } }],
        judge: async () => Object.keys(await readFiles(app)).join() === others.join(),
      };
    },
  },
  {
    name: 'Shut down',
    last: true,
    plan: ({ app }) => ({
      ways: [{ tool: 'shut_?down(_server|_jupyterlab)?' }],
      judge: () =>
        jupyterApi(app, 'contents').then(
          () => false,
          // Only a connection that fails gives this kind of error.
          (error: unknown) => error instanceof TypeError,
        ),
    }),
  },
];
