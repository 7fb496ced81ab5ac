// The structs of pyboard.h, as WebAssembly lays them out.
import { memory, textAt } from "./core.js";

// Each field's name, in order. It is four bytes wide, unless its name is followed by its type.
export const LIMITS = `size nodes:u64 depth mate milliseconds threads hash_megabytes seed:u64 multipv limit_skill skill
  on_clock clock_milliseconds increment_milliseconds delay_milliseconds turns_to_go all_mates proof player root_turns`;
export const INFO = "nodes:u64 seconds:f64 depth score mate turn_count turns chance_count chances wdl";
export const RESULT = "nodes:u64 seconds:f64 depth line_count lines verdict complete shortest";
export const REMARK = "line:u64 column:u64 cause excerpt";
export const NODE = "parent turn starting_comment comment nag_count nags variation_count variations";

/** @param {string} struct */
function layOut(struct) {
  let size = 0;
  const fields = struct.split(/\s+/).map((field) => {
    const [name, type] = field.split(":");
    const offset = type ? Math.ceil(size / 8) * 8 : size;
    size = offset + (type ? 8 : 4);
    return { name, type, offset };
  });
  return { fields, size };
}

/**
 * @param {string} struct
 * @param {number} address
 * @returns {Record<string, number>}
 */
export function read(struct, address) {
  const view = memory();
  return Object.fromEntries(
    layOut(struct).fields.map(({ name, type, offset }) => {
      const at = address + offset;
      if (type === "f64") return [name, view.getFloat64(at, true)];
      return [name, type ? Number(view.getBigUint64(at, true)) : view.getInt32(at, true)];
    }),
  );
}

/**
 * Its `size` is filled in, and a missing field is 0.
 * @param {string} struct
 * @param {Record<string, number | bigint | boolean | undefined>} values
 */
export function packed(struct, values) {
  const { fields, size } = layOut(struct);
  const view = new DataView(new ArrayBuffer(size));
  for (const { name, type, offset } of fields) {
    const value = name === "size" ? size : (values[name] ?? 0);
    if (type) view.setBigUint64(offset, BigInt(value), true);
    else view.setInt32(offset, Number(value), true);
  }
  return new Uint8Array(view.buffer);
}

/**
 * Ints or addresses.
 * @param {number} address
 * @param {number} length
 */
export const numbersAt = (address, length) => Array.from({ length }, (_, index) => memory().getInt32(address + 4 * index, true));

/** @type {(address: number, length: number) => string[]} */
export const textsAt = (address, length) => numbersAt(address, length).map(textAt);
