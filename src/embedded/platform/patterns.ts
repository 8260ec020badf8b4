// QuickJS compiles an expression anew for each `matchAll`. This gives the same results without that.

const after = (text: string, at: number, { flags }: RegExp): number =>
  at + ((text.codePointAt(at) ?? 0) > 0xffff && /[uv]/.test(flags) ? 2 : 1);

function* matches(pattern: RegExp, text: string): Generator<RegExpExecArray, undefined> {
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[0] === "") pattern.lastIndex = after(text, pattern.lastIndex, pattern);
    yield match;
    if (!pattern.global) return;
  }
}

RegExp.prototype[Symbol.matchAll] = function (this: RegExp, text: string) {
  // Without flags of its own, a copy shares the compiled code.
  const copy = new RegExp(this);
  copy.lastIndex = this.lastIndex;
  return matches(copy, `${text}`);
};
