import type { Abridged } from "../core/frozen.ts";

/** Keeps what functions make of an object, so that each is worked out once, on first use. */
export class Derived implements Abridged {
  private made: Map<unknown, unknown> | undefined;

  get<Made>(make: (from: this) => Made): Made {
    this.made ??= new Map();
    if (!this.made.has(make)) this.made.set(make, make(this));
    return this.made.get(make) as Made;
  }

  abridged(): object {
    return { made: undefined };
  }
}
