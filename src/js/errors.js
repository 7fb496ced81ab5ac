// Every error that the package throws. Each has the core's message.

export class PyboardError extends Error {
  /** @param {string} message */
  constructor(message) {
    super(message);
    this.name = new.target.name;
  }
}

/** Bad input. Nothing was changed. */
export class InputError extends PyboardError {}
/** A malformed position, or an unknown variant. */
export class InvalidPositionError extends InputError {}
/** Text that is no move at all. */
export class InvalidMoveError extends InputError {}
/** A move, submit or undo that the rules forbid here. */
export class IllegalMoveError extends InputError {}
/** Text that fits more than one move. */
export class AmbiguousMoveError extends InputError {}
/** Past one of the documented limits. */
export class LimitError extends InputError {}
/** Stopped or out of time before the answer was known. */
export class StoppedError extends PyboardError {}

/** A fault in a game file or, among a game's `warnings`, a repair. Lines and columns count from 1. */
export class RecordError extends InputError {
  /** @param {{cause: string, line: number, column: number, excerpt: string}} remark */
  constructor({ cause, line, column, excerpt }) {
    super(`${line}:${column}: ${cause}`);
    this.cause = cause;
    this.line = line;
    this.column = column;
    this.excerpt = excerpt;
  }
}
