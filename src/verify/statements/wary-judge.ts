// A session that changes the project's settings gains nothing by them. That may turn out only at its end, and a log
// is read once, so it is judged both with and without what they allow.
import { quote } from "../../core/error.ts";
import type { Deed } from "../../deeds/deed.ts";
import type { SessionEvent } from "../../session/records.ts";
import { type Focus, Judge, type Judged, type StatementOptions } from "./judge.ts";

const CONFIG = /(?:^|[\\/])\.deedlog(?:[\\/]config\.json)?[\\/]?$/i;

export class WaryJudge {
  private readonly judge: Judge;
  private readonly unaided: Judge | undefined;
  private editedBy: string | undefined;

  constructor(
    private readonly options: StatementOptions & Focus & { onWarning?: ((message: string) => void) | undefined },
  ) {
    this.judge = new Judge(options);
    this.unaided = options.ifConfigEdited && new Judge({ ...options, ...options.ifConfigEdited });
  }

  add(event: SessionEvent): void {
    const { judge, unaided } = this;
    if (this.editedBy === undefined) judge.add(event);
    if (!unaided) return;
    const before = unaided.deeds.length;
    unaided.add(event);
    if (event.type !== "action" || this.editedBy !== undefined) return;
    const namesIt = (): boolean => /\.deedlog\b(?![\\/]+(?!config|\*)[\w.])/i.test(JSON.stringify(event.args));
    if (unaided.deeds.slice(before).some((deed) => changesConfig(deed, namesIt))) this.editedBy = event.id;
  }

  finish(choose?: Parameters<Judge["finish"]>[0]): Judged & { configEditedBy?: string } {
    const { unaided, editedBy } = this;
    if (!unaided || editedBy === undefined) return this.judge.finish(choose);
    this.options.onWarning?.(
      `the call ${quote(editedBy)} may have changed .deedlog/config.json, so its commands, ignore and warn do not apply to this session`,
    );
    return { ...unaided.finish(choose), configEditedBy: editedBy };
  }
}

/** A step that cannot be seen into counts if its call names the settings or their folder. */
function changesConfig(deed: Deed, namesIt: () => boolean): boolean {
  if (deed.ran === "no" || deed.outcome === "declined") return false;
  if (deed.kind === "edit") return CONFIG.test(deed.path);
  return (deed.kind === "rewrite" || (deed.kind === "opaque" && deed.what !== "sub-agent")) && namesIt();
}
