// Follows a session, and keeps what is said around its deeds as data.
import { detached } from "../../core/remembered.ts";
import type { Deed } from "../../deeds/deed.ts";
import type { Gap, History } from "../../deeds/history.ts";
import type { Message } from "../../session/records.ts";
import { read } from "../../speech/read.ts";
import { readRequest } from "../../speech/request.ts";
import type { Reading, Request } from "../../speech/said.ts";
import type { Heard, Scene } from "../scene.ts";

/** A scene reaches back this many deeds before its turn, as many asides, and fewer requests, so that time stays linear. */
const DEEDS_BACK = 2000;
const REQUESTS_BACK = 200;
/** A failure is talked about within this many deeds. */
const TALKED_ABOUT = 30;
const LONGEST_REQUEST = 4000;

export class Hearing {
  readonly asides: Scene["asides"][number][] = [];
  readonly requests: Heard<Request>[] = [];
  readonly gaps: Gap[] = [];

  constructor(private readonly history: History) {}

  addGap(reason: string): void {
    this.gaps.push({ position: this.history.length, reason });
  }

  addMessage({ role, text, agent, injected }: Message): void {
    const { history } = this;
    const position = history.length;
    if (role === "user") {
      // A sub-agent's prompt is the main agent's own words.
      if (agent !== undefined && position > 0) return;
      this.requests.push({ position, heard: readRequest(detached(text.slice(0, LONGEST_REQUEST)), injected) });
    } else if (history.deeds.slice(-TALKED_ABOUT).some(isFailedCheck)) {
      this.asides.push({ position, heard: read(text) });
    }
  }

  /** The scene of a message that closes the current turn. */
  ofClosing(reading: Reading): Scene {
    const { deeds, turnStart } = this.history;
    return this.scene(
      reading,
      deeds.findLastIndex(({ position }) => position < turnStart) + 1 - DEEDS_BACK,
      deeds.length,
    );
  }

  /** The scene of a text that a deed carries. The hooks of its own call ran before it took effect. */
  ofDeed(reading: Reading, { order, position }: Deed): Scene {
    const { deeds } = this.history;
    let end = order + 1;
    while (deeds[end]?.position === position) end++;
    return this.scene(reading, order - DEEDS_BACK, end);
  }

  /** The scene of a sub-agent's report, which knows only of its own deeds. */
  ofAgent(reading: Reading, agent: string, end: number): Scene {
    const scene = this.scene(reading, end - DEEDS_BACK, end);
    const deeds = scene.deeds.filter(({ source }) => source?.agent === agent);
    return { ...scene, deeds, turnStart: deeds[0]?.position ?? scene.turnStart };
  }

  private scene(reading: Reading, from: number, end: number): Scene {
    const { turnStart, gap } = this.history;
    const deeds = this.history.deeds.slice(Math.max(0, from), end);
    const cut = { position: deeds[0]?.position ?? 0, reason: "the start of this long session was not searched" };
    return {
      deeds,
      turnStart,
      gap: from > 0 && cut.position > (gap?.position ?? -1) ? cut : gap,
      reading,
      asides: this.asides.slice(-DEEDS_BACK),
      requests: this.requests.slice(-REQUESTS_BACK),
    };
  }
}

const isFailedCheck = ({ kind, outcome }: Deed): boolean => kind === "check" && outcome === "failed";
