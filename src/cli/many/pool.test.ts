import { expect, it, vi } from "vitest";
import { answersOf } from "./pool.ts";

vi.mock("./job.ts", () => ({ logJob: () => async () => ({ by: "main" }) }));

/** Who answers each log, beside a worker that answers its first four at once and the others late. */
async function answerers(paths) {
  let asked = 0;
  const later = (resolve) => setTimeout(() => resolve({ by: "worker" }), 200);
  const worker = { ask: () => (++asked > 4 ? new Promise(later) : Promise.resolve({ by: "worker" })), stop() {} };
  const host = {
    files: { stat: (path) => ({ kind: path === "pipe" ? "other" : "file", size: 1e7 }) },
    workers: { start: () => worker, receive: () => new Promise(setImmediate) },
  };
  async function* logs() {
    for (const path of paths) {
      yield { path };
      await host.workers.receive();
    }
  }
  const all = [];
  for await (const { item, answer } of answersOf(host, {}, logs(), 2)) all.push(`${item.path} ${answer.by}`);
  return all;
}

it("takes over the last files that a worker has not begun, but no pipe", async () => {
  const all = await answerers(["a", "b", "c", "d", "begun", "e", "pipe", "f"]);
  expect(all.slice(3)).toEqual(["d worker", "begun worker", "e main", "pipe worker", "f main"]);
});
