export interface DeskRecord {
  id: number;
  name: string;
  team: string;
  /** Another record's name, so that a wrong column finds a wrong row. */
  manager: string;
  amount: number;
}

export interface Change {
  kind: 'add' | 'delete';
  record: DeskRecord;
}

export const PAGE_ROWS = 8;
/** Two records have this name, on the first page and on the last. */
export const TWIN = 'Twin Smith';
const TEAMS = ['Sales', 'Sales', 'Sales', 'Support', 'Support'];
const FIRST_RECORDS = 14;

/** The app's own data, which is the soak's judge. */
export class Records {
  all: DeskRecord[] = [];
  /** What requests have changed. What `shift` does is not in it. */
  readonly changes: Change[] = [];
  private lastId = 100;

  constructor() {
    for (let count = 0; count < FIRST_RECORDS; count += 1)
      this.all.push(this.make(count % 13 === 0 ? TWIN : undefined));
  }

  make(name: string = `Person ${this.lastId + 1}`, amount: number = 1234.5): DeskRecord {
    this.lastId += 1;
    const manager = this.all.at(-2)?.name ?? 'Nobody';
    return { id: this.lastId, name, team: TEAMS[this.lastId % TEAMS.length] ?? '', manager, amount };
  }

  add(name: string, amount: number): DeskRecord {
    const record = this.make(name, amount);
    this.all.splice(-1, 0, record);
    this.changes.push({ kind: 'add', record });
    return record;
  }

  delete(id: number): boolean {
    const record = this.all.find((each) => each.id === id);
    this.all = this.all.filter((each) => each !== record);
    if (record) this.changes.push({ kind: 'delete', record });
    return record !== undefined;
  }

  page(number: number): { rows: DeskRecord[]; number: number; total: number } {
    const last = Math.min(number, Math.ceil(this.all.length / PAGE_ROWS));
    return { rows: this.all.slice((last - 1) * PAGE_ROWS, last * PAGE_ROWS), number: last, total: this.all.length };
  }

  /** Changes the list as another user might, while a call is between two of its pages. */
  shift(how: 'move' | 'insert' | 'remove'): void {
    if (how === 'insert') this.all.splice(1, 0, this.make());
    if (how === 'remove') this.all.splice(1, 1);
    if (how === 'move') this.all.splice(1, 0, ...this.all.splice(-2, 1));
  }
}
