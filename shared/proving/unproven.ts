/** Why a tool gets no direct route. */
export class Unproven extends Error {}

/** The same, where other inputs would change nothing. */
export class Hopeless extends Unproven {}

/** Its values reached no request, or none in a way that a route can repeat. */
export class Unplaced extends Unproven {
  constructor(
    readonly params: string[],
    reason: string = `no request holds its ${params.join(', ')}`,
  ) {
    super(reason);
  }
}

/** A route sends one write. */
export class ManyWrites extends Unproven {}
