import { draw } from '../soak/random.ts';

/** Choices that depend only on the seed and on their order. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: number) {}

  pick<Choice>(choices: readonly Choice[]): Choice {
    this.throws += 1;
    return choices[draw(String(this.seed), String(this.throws), choices.length)] as Choice;
  }

  oneIn(count: number): boolean {
    return this.pick([true, ...Array(count - 1).fill(false)]);
  }

  /** A word of no language. */
  word(): string {
    const syllable = (): string => this.pick([...'bdfgklmnprstvz']) + this.pick([...'aeiou']);
    return syllable() + syllable() + syllable() + this.pick(['', 'n', 's', 'r', 't']);
  }
}
