/** Why a tool gets no direct route. */
export class Unproven extends Error {}

/** No route, and other inputs would change nothing. */
export class Hopeless extends Unproven {}

/** These parameters reached no request, or none in a way that a route can repeat. */
export class Unplaced extends Unproven {
  constructor(
    readonly params: string[],
    reason: string = `no request holds its ${params.join(', ')}`,
  ) {
    super(reason);
  }
}

/** The tool sent several writes or a socket frame, and a route can send only one request. */
export class ManyWrites extends Unproven {}
