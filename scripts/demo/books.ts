import { z } from 'zod';

export const GENRES = ['Fiction', 'History', 'Poetry', 'Science'] as const;

export const newBookSchema = z.object({
  title: z.string().trim().min(1, 'Enter a title.').max(200, 'A title has at most 200 characters.'),
  author: z.string().trim().max(200, 'An author has at most 200 characters.').default(''),
  genre: z.enum(GENRES, 'Choose one of the listed genres.').default('Fiction'),
  notes: z.string().max(5000, 'Notes have at most 5,000 characters.').default(''),
});
export type NewBook = z.infer<typeof newBookSchema>;

export interface Book extends NewBook {
  id: number;
  finished: boolean;
}

const FIRST_BOOKS: [title: string, author: string, genre: NewBook['genre'], notes: string, finished: boolean][] = [
  ['Frankenstein', 'Mary Shelley', 'Fiction', 'The 1818 text, not the revised one.', true],
  ['On the Origin of Species', 'Charles Darwin', 'Science', 'Start with the chapter on pigeons.', false],
  ['Leaves of Grass', 'Walt Whitman', 'Poetry', 'Best read aloud.', false],
  ['The Histories', 'Herodotus', 'History', 'Keep a map at hand.', false],
  ['Middlemarch', 'George Eliot', 'Fiction', 'Slow for a hundred pages, then wonderful.', true],
];

/** The demo's data. It lasts as long as the server. */
export class Shelf {
  private readonly books = new Map<number, Book>();
  private lastId = 0;

  constructor() {
    for (const [title, author, genre, notes, finished] of FIRST_BOOKS) {
      this.add({ title, author, genre, notes }).finished = finished;
    }
  }

  /** Newest first. */
  search(query: string): Book[] {
    const sought = query.trim().toLowerCase();
    return [...this.books.values()]
      .filter((book) => `${book.title} ${book.author}`.toLowerCase().includes(sought))
      .reverse();
  }

  get(id: number): Book | undefined {
    return this.books.get(id);
  }

  add(fields: NewBook): Book {
    const book = { ...fields, id: ++this.lastId, finished: false };
    this.books.set(book.id, book);
    return book;
  }

  remove(book: Book): void {
    this.books.delete(book.id);
  }
}
