/** The call must go through the page. Nothing has been stored. */
export class Detour extends Error {}

/** A detour because a form's control does not take its value. */
export class Unfit extends Detour {
  constructor(readonly control: string) {
    super(`The form does not take its ${control} as it is.`);
  }
}

/** A detour because the app no longer answers as it did when the route was proven. */
export class Misfit extends Detour {}
