// What the host learns of each line. spec/abi.md and src/core/wasm/abi.ts give the same layout.

export const FIELD_COUNT: usize = 15;

export const BIG_INTEGER: u32 = 1;
export const HOST_HASHES: u32 = 2;
export const HEADER: u32 = 4;
export const ACTION: u32 = 8;
export const BAD_GROUNDING: u32 = 16;
export const BAD_ARGS_GROUNDING: u32 = 32;
export const WITHHELD: u32 = 64;

/**
 * The members from `fields` on are filled in for sessions only. After them come each field's start and end.
 * For plain values, `fields` counts their long strings, which stand in the place of fields.
 */
@unmanaged
export class Row {
  line: u32;
  flags: u32;
  /** The canonical form. The byte before it is a leaf's 0x00. */
  start: usize;
  end: usize;
  /** Where the leaf hash belongs. */
  leaf: usize;
  fields: u32;
  time: f64;
  sameIdLine: u32;
  /** A symbol, or 0. */
  tool: usize;
  /** A range of indexes into the batch's cited symbols. */
  firstCitation: usize;
  citationsEnd: usize;

  setField(field: usize, start: usize, end: usize): void {
    store<usize>(changetype<usize>(this) + offsetof<Row>() + field * 8, start);
    store<usize>(changetype<usize>(this) + offsetof<Row>() + field * 8, end, 4);
  }

  /** The address of a field's value, or 0 if it is absent. */
  fieldStart(field: usize): usize {
    return this.fields & (1 << u32(field)) ? load<usize>(changetype<usize>(this) + offsetof<Row>() + field * 8) : 0;
  }

  fieldEnd(field: usize): usize {
    return load<usize>(changetype<usize>(this) + offsetof<Row>() + field * 8, 4);
  }
}

export const ROW_BYTES = offsetof<Row>() + FIELD_COUNT * 8;
