import type { Abridged } from "../core/frozen.ts";

/** Keeps what functions make of an object, so that each is worked out once, on first use. */
export class Derived implements Abridged {
  private made: Map<unknown, unknown> | undefined;

  get<Made>(make: (from: this) => Made): Made {
    this.made ??= new Map();
    let made = this.made.get(make) as Made;
    if (made === undefined && !this.made.has(make)) {
      made = make(this);
      this.made.set(make, made);
    }
    return made;
  }

  abridged(): object {
    return { made: undefined };
  }
}
