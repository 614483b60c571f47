export interface Ticket {
  id: number;
  title: string;
  body: string;
  status: string;
  cents: number;
  tags: string[];
}

export const PAGE_SIZE = 20;

export function someTickets(count: number): Ticket[] {
  const words = ['printer', 'window', 'kettle'];
  return Array.from({ length: count }, (_, index) => ({
    id: 101 + index * 3,
    title: `Broken ${words[index % 3]} ${index + 1}`,
    body: `Reported by desk ${index + 1}`,
    status: index % 2 ? 'in_progress' : 'open',
    cents: 1250 + index * 100_00,
    tags: words.slice(0, index % 3),
  }));
}

export function ticketList(...columns: string[]) {
  const fields = ['Title', ...columns].map((label) => ({ name: label.toLowerCase(), label }));
  return { rows: 'tbody > tr', key: 'title', fields: [...fields, { name: 'url', selector: 'a', read: 'href' }] };
}
