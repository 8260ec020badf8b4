// Finds a program in a table by the words with which a command begins.

/** Rows by their names, and for each first word the most words that a name has. */
export class Names<Row> extends Map<string, Row> {
  private readonly lengths = new Map<string, number>();

  constructor(rows: readonly (readonly [names: string, row: Row])[]) {
    super();
    for (const [names, row] of rows) {
      for (const name of names.split(/,\s+/)) {
        const words = name.split(" ");
        this.set(name, row);
        this.lengths.set(words[0] as string, Math.max(words.length, this.lengths.get(words[0] as string) ?? 0));
      }
    }
  }

  /** The row for the most words at the start. */
  longest(words: readonly string[]): [string, Row, number] | undefined {
    const [first = ""] = words;
    // A quoted word may hold several.
    const most = first.includes(" ") ? 4 : (this.lengths.get(first) ?? 0);
    for (let count = Math.min(words.length, most); count > 0; count--) {
      if ((words[count - 1] as string).length > 40) continue;
      const name = words.slice(0, count).join(" ");
      const row = this.get(name);
      if (row) return [name, row, count];
    }
    return undefined;
  }
}
