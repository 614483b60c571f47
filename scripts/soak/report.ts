export function tally(counts: Record<string, number>, name: string): void {
  counts[name] = (counts[name] ?? 0) + 1;
}

export function listed(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ');
}

/** Any problem fails the command. */
export function printProblems(problems: Record<string, string[]>): void {
  for (const [kind, found] of Object.entries(problems))
    console.log([`${kind}: ${found.length}`, ...found.slice(0, 5)].join('\n  '));
  if (Object.values(problems).flat().length > 0) process.exitCode = 1;
}
