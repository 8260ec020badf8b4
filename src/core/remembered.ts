// Sessions repeat their commands, paths and lines, so answers about short texts are worth keeping.

const LONGEST = 300;
const MOST = 1000;

/** A slice of a string keeps the whole of it alive. Slicing a joined string makes a copy first. */
export const detached = (text: string): string => ` ${text}`.slice(1);

/** For a pure function whose answers nobody changes. */
export function remembered<Answer>(answerTo: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    if (text.length > LONGEST) return answerTo(text);
    let answer = answers.get(text);
    if (answer === undefined) {
      if (answers.size === MOST) answers.clear();
      const key = detached(text);
      answer = answerTo(key);
      answers.set(key, answer);
    }
    return answer;
  };
}
