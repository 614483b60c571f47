/** The line that adds a generated server to Claude Code for all projects, quoted for the platform's shell. */
export function registerCommand(app: string, entry: string, platform: NodeJS.Platform = process.platform): string {
  const quoted = platform === 'win32' ? `"${entry}"` : `'${entry.replaceAll("'", "'\\''")}'`;
  return `claude mcp add ${app} --scope user -- node ${/^[\w./-]+$/.test(entry) ? entry : quoted}`;
}
