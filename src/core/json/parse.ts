// A strict JSON parser. Unlike JSON.parse it refuses duplicate keys and overflow, and keeps big integers whole.
// The WASM scanner reports the same fault at the same byte.
import { utf8 } from "../bytes.ts";
import { DeedlogError } from "../error.ts";
import { MAX_DEPTH } from "../limits.ts";
import { type RefusalCode, refuseJson } from "./refusal.ts";
import { BigInteger, type Json, type JsonObject } from "./value.ts";

const LARGEST_EXACT_INTEGER = String(2 ** 53);
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these inside a string
const PLAIN_TEXT = /[^"\\\x00-\x1f]*/y;
const DIGITS = /[0-9]*/y;
const BLANKS = /[ \t\r]*/y;
const NON_FINITE = ["NaN", "Infinity", "-Infinity"];

/** Exactly one value. Refusals carry the line and column within `text`. */
export function parseJson(text: string): Json {
  return new Parser(text, MAX_DEPTH).only();
}

/**
 * The value that a string holds as JSON text, or undefined if it holds none. Logs keep arguments and results that
 * way. The depth is halved to leave room for the record that the value will be put into.
 */
export function parseEmbedded(text: string): Json | undefined {
  try {
    return new Parser(text, MAX_DEPTH / 2).only();
  } catch (error) {
    if (error instanceof DeedlogError) return undefined;
    throw error;
  }
}

export interface SequenceOptions {
  /** Learns the line on which each object and array begins. */
  lines?: WeakMap<object, number> | undefined;
  /** Reads a bare NaN, Infinity or -Infinity as that word in a string. */
  nonFinite?: boolean;
}

/** Any number of values, one after another and laid out in any way. */
export function* parseSequence(text: string, options: SequenceOptions = {}): Generator<Json> {
  const parser = new Parser(text, MAX_DEPTH, options);
  while (parser.peek() !== undefined) yield parser.value(0);
}

class Parser {
  private at = 0;
  private line = 1;
  private lineStart = 0;

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
    private readonly options: SequenceOptions = {},
  ) {}

  only(): Json {
    const value = this.value(0);
    if (this.peek() !== undefined) this.unexpected();
    return value;
  }

  /** The next character that is not white space. */
  peek(): string | undefined {
    for (;;) {
      const char = this.text[this.at];
      if (char === "\n") {
        this.line++;
        this.lineStart = ++this.at;
      } else if (char === " " || char === "\t" || char === "\r") this.skip(BLANKS);
      else return char;
    }
  }

  value(depth: number): Json {
    const char = this.peek();
    if (char === '"') return this.string();
    if (char === "t") return this.word("true", true);
    if (char === "f") return this.word("false", false);
    if (char === "n") return this.word("null", null);
    if (char !== "{" && char !== "[") return this.nonFinite() ?? this.number();
    if (depth === this.maxDepth) this.refuse("depth");
    const { line } = this;
    this.at++;
    const container = char === "{" ? this.object(depth + 1) : this.array(depth + 1);
    this.options.lines?.set(container, line);
    this.at++;
    return container;
  }

  private array(depth: number): Json[] {
    const items: Json[] = [];
    if (this.peek() === "]") return items;
    do items.push(this.value(depth));
    while (this.continuesUntil("]"));
    return items;
  }

  private object(depth: number): JsonObject {
    const members: JsonObject = {};
    let duplicate: string | undefined;
    if (this.peek() === "}") return members;
    do {
      if (this.peek() !== '"') this.unexpected();
      const key = this.string();
      if (this.peek() !== ":") this.unexpected();
      this.at++;
      if (Object.hasOwn(members, key)) duplicate ??= key;
      setMember(members, key, this.value(depth));
    } while (this.continuesUntil("}"));
    // At the closing brace, because that is where the WASM scanner, which sorts to find duplicates, first knows.
    if (duplicate !== undefined) this.refuse("duplicate-key", duplicate);
    return members;
  }

  private continuesUntil(closer: string): boolean {
    const char = this.peek();
    if (char === closer) return false;
    if (char !== ",") this.unexpected();
    this.at++;
    return true;
  }

  private string(): string {
    const start = this.at++;
    this.skip(PLAIN_TEXT);
    if (this.take('"')) return this.text.slice(start + 1, this.at - 1);
    try {
      const end = closingQuote(this.text, this.at) + 1;
      const value = JSON.parse(this.text.slice(start, end));
      this.at = end;
      return value;
    } catch {
      return this.faultInString();
    }
  }

  private faultInString(): never {
    for (; ; this.skip(PLAIN_TEXT)) {
      this.expect("\\");
      if (this.take("u")) for (let i = 0; i < 4; i++) this.expect("0123456789abcdefABCDEF");
      else this.expect('"\\/bfnrt');
    }
  }

  private nonFinite(): Json | undefined {
    const word = this.options.nonFinite && NON_FINITE.find((one) => this.text.startsWith(one, this.at));
    return word ? this.word(word, word) : undefined;
  }

  private number(): number | BigInteger {
    const start = this.at;
    this.take("-");
    const digitsStart = this.at;
    if (!this.take("0")) this.digits();
    const whole = this.text.slice(digitsStart, this.at);
    if (this.take(".")) this.digits();
    if (this.take("eE")) {
      this.take("+-");
      this.digits();
    }
    const literal = this.text.slice(start, this.at);
    if (this.at === digitsStart + whole.length && beyondExact(whole)) return new BigInteger(literal);
    if (Number.isFinite(Number(literal))) return Number(literal);
    this.at = start;
    return this.refuse("number-range");
  }

  private digits(): void {
    this.expect("0123456789");
    this.skip(DIGITS);
  }

  private word(word: string, value: Json): Json {
    for (const char of word) this.expect(char);
    return value;
  }

  private skip(run: RegExp): void {
    run.lastIndex = this.at;
    run.test(this.text);
    this.at = run.lastIndex;
  }

  private take(choices: string): boolean {
    const char = this.text[this.at];
    const found = char !== undefined && choices.includes(char);
    if (found) this.at++;
    return found;
  }

  private expect(choices: string): void {
    if (!this.take(choices)) this.unexpected();
  }

  private unexpected(): never {
    this.refuse(this.at < this.text.length ? "syntax" : "truncated");
  }

  private refuse(code: RefusalCode, key?: string): never {
    const column = utf8(this.text.slice(this.lineStart, this.at)).length + 1;
    throw refuseJson(code, { line: this.line, column }, key);
  }
}

/** The place of the next quote that is not escaped, or -1. */
function closingQuote(text: string, from: number): number {
  for (let at = text.indexOf('"', from); ; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text[before] === "\\") before--;
    if ((at - before) % 2 === 1) return at;
  }
}

function beyondExact(digits: string): boolean {
  const { length } = LARGEST_EXACT_INTEGER;
  return digits.length > length || (digits.length === length && digits > LARGEST_EXACT_INTEGER);
}

function setMember(members: JsonObject, key: string, value: Json): void {
  // Assigning to __proto__ would change the prototype and lose the member.
  if (key !== "__proto__") members[key] = value;
  else Object.defineProperty(members, key, { value, enumerable: true, writable: true, configurable: true });
}
