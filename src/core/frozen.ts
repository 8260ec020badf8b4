// Turns objects that are at work into plain data and back, so that a later process can go on with them.
// Whatever would not come back the same is refused: a closure, a generator, an object of a class that is not listed.
// One thing cannot be seen: that a stored object was a module's constant. So none is to be compared by identity.

export type Class = { readonly prototype: object };

/** Both processes must give the same, in the same order. */
export interface Setting {
  readonly classes: readonly Class[];
  /** What is not stored, since each process has its own. */
  readonly given: readonly unknown[];
}

/** An object that is stored without some of what it holds. */
export interface Abridged {
  /** The members to store in place of its own. Any use of `absent` after thawing throws `NotStored`. */
  abridged(absent: never): object;
}

export interface Frozen {
  readonly root: unknown;
  /** For each class, its objects. */
  readonly instances: object[][];
  readonly places: [holder: Members, key: string, given: number][];
  readonly absent: object;
}

type Members = Record<string, unknown>;

export class NotStored extends Error {}

function refuse(): never {
  throw new NotStored("this part of the session was not stored");
}

const ABSENT = new Proxy({}, { get: refuse, set: refuse, has: refuse, getPrototypeOf: refuse });

/** A copy that a structured clone keeps whole. It throws a TypeError for what cannot be stored. */
export function freeze(root: object, { classes, given }: Setting): Frozen {
  const instances = new Map<unknown, object[]>(classes.map(({ prototype }) => [prototype, []]));
  const places: Frozen["places"] = [];
  const absent = {};
  const copies = new Map<unknown, unknown>([[absent, absent]]);

  function copyOf(value: unknown): unknown {
    if (!isReference(value)) return value;
    const known = copies.get(value);
    if (known) return known;
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Object.prototype) return withMembers(value, { ...value });
    if (prototype === Array.prototype) {
      const items = begun<unknown[]>(value, []);
      for (const item of value as unknown[]) items.push(copyOf(item));
      return items;
    }
    if (prototype === Set.prototype) {
      const items = begun(value, new Set());
      for (const item of value as Set<unknown>) items.add(copyOf(item));
      return items;
    }
    if (prototype === Map.prototype) {
      const items = begun(value, new Map());
      (value as Map<unknown, unknown>).forEach((item, key) => void items.set(copyOf(key), copyOf(item)));
      return items;
    }
    const ofItsClass = instances.get(prototype);
    if (!ofItsClass) throw new TypeError(`a ${value.constructor.name} cannot be stored`);
    const members = { ...value, ...(value as Partial<Abridged>).abridged?.(absent as never) };
    ofItsClass.push(members);
    return withMembers(value, members);
  }

  function begun<Copy>(value: object, copy: Copy): Copy {
    copies.set(value, copy);
    return copy;
  }

  function withMembers(value: object, members: Members): Members {
    begun(value, members);
    for (const key in members) {
      const member = members[key];
      if (!isReference(member)) continue;
      const at = given.indexOf(member);
      if (at >= 0) places.push([members, key, at]);
      members[key] = at >= 0 ? undefined : copyOf(member);
    }
    return members;
  }

  return { root: copyOf(root), instances: [...instances.values()], places, absent };
}

const isReference = (value: unknown): value is object =>
  (typeof value === "object" && value !== null) || typeof value === "function";

/** Uses the data up. */
export function thaw({ root, instances, places, absent }: Frozen, { classes, given }: Setting): unknown {
  for (const [holder, key, at] of places) holder[key] = given[at];
  for (const [at, { prototype }] of classes.entries())
    for (const instance of instances[at] ?? []) Object.setPrototypeOf(instance, prototype);
  Object.setPrototypeOf(absent, ABSENT);
  return root;
}
