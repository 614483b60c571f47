import type { Machine } from '../browser/known-browsers.ts';
import { editServerFile, ServerFile } from '../files/server-file.ts';
import { clientFile, type McpClient, serveEntry, snippet } from './clients.ts';

const LEFT_ALONE = 'The file was left as it is. Mend it, then run `rote setup` again.';

/** Adds `rote serve` to a client's own file, and says what became of it. An entry that the person has is never replaced. */
export async function addToClient(client: McpClient, home: string, machine: Machine): Promise<string> {
  const path = clientFile(client, machine);
  const entry = serveEntry(home, client.holder);
  const { report } = await editServerFile(path, LEFT_ALONE, (text) => {
    const file = new ServerFile(text, path, client.holder, LEFT_ALONE);
    const words = [entry.command, ...entry.args];
    const same = file.servers.find((server) => words.every((word) => server.words.includes(word)));
    if (same) return { edited: text, report: `${client.title} has Rote already, as "${same.name}" in ${path}.` };
    if (file.servers.some(({ name }) => name === 'rote')) {
      const report = `${path} has another "rote" entry, which was left as it is. This one starts the present Rote:`;
      return { edited: text, report: `${report}\n${snippet(client, home)}` };
    }
    return { edited: file.with('rote', entry), report: `Added Rote to ${path}. Restart ${client.title}.` };
  });
  return report;
}
