// The shapes of what the core gives. The manual's page on frontends explains each field.

/** @typedef {[line: number, ply: number, square: number]} Spot */

/**
 * @typedef {object} View
 * @property {number} version
 * @property {"chess5d" | "gype" | "chess"} game
 * @property {string} position
 * @property {string} turn
 * @property {number} ply
 * @property {number} seat
 * @property {string[]} seat_names
 */

/**
 * @typedef {object} Timeline
 * @property {number} line
 * @property {number} first
 * @property {boolean} active
 * @property {boolean} playable
 * @property {boolean} required
 * @property {[line: number, ply: number] | null} parent
 * @property {string[]} boards
 */

/**
 * @typedef {object} MultiverseDetails
 * @property {[files: number, ranks: number]} size
 * @property {boolean} even
 * @property {number} present
 * @property {string | null} why_not_submit
 * @property {Timeline[]} timelines
 * @property {string[]} timeline_names
 * @property {[from: Spot, to: Spot][]} moves
 * @property {number} last_turn_moves
 * @property {number} pending_moves
 * @property {boolean} check
 * @property {Spot[][]} checks
 * @property {[line: number, ply: number][]} phantoms
 * @property {{gap: number, frame: number, playable_frame: number, ring: number}} layout
 * @property {string[]} check_texts
 * @property {[move: string, from: Spot, to: Spot][]} legal
 */

/**
 * @typedef {object} TableDetails
 * @property {string} seats
 * @property {string[]} rules
 * @property {string[]} rule_texts
 * @property {Record<string, string>} dice
 * @property {{text: string, path: string[], rolled: string[]} | null} last_move
 * @property {Record<string, string[]>} rolled_since
 * @property {Record<string, {home: string[], goal: string[], barred: string[], closed: string[]}>} zones
 * @property {string | null} why_won
 */

/**
 * @typedef {object} Choices
 * @property {string[]} hops
 * @property {string[]} destinations
 * @property {Record<string, string[]>} routes
 * @property {Record<string, string[]>} route_rolls
 * @property {string[]} steps
 * @property {string[][]} hats
 * @property {string[][]} hat_rolls
 * @property {string[]} crossed
 */

/**
 * @typedef {object} SetupView
 * @property {string} fen
 * @property {string | null} position
 * @property {string | null} problem
 * @property {string[]} warnings
 * @property {[files: number, ranks: number]} [size]
 * @property {string} [promotions]
 * @property {{name: string, pieces: string[]}[]} [boards]
 * @property {Record<string, string>} [dice]
 * @property {string} [turn]
 * @property {string} [seats]
 * @property {string[]} [rules]
 */

/**
 * @typedef {object} Line
 * @property {string[]} pv
 * @property {number} score The mover's.
 * @property {number | null} mate In the mover's turns, and negative when the mover is mated.
 * @property {number | null} likelyMate The same for a mate that is expected, but not proved.
 * @property {{win: number, draw: number, loss: number} | null} wdl
 * @property {Record<string, number> | null} chances In Gype, each seat's.
 */

/**
 * @typedef {object} SearchResult
 * @property {Line[]} lines The best first. There is none when there is no legal turn.
 * @property {string | null} best
 * @property {string[]} pv
 * @property {number | null} score
 * @property {number | null} mate
 * @property {number} depth
 * @property {number} nodes
 * @property {number} seconds
 */

/**
 * @typedef {object} ReviewedTurn
 * @property {import("./records.js").GameNode} node
 * @property {number} seat From 0.
 * @property {number} before The mover's chance with the best turn, from 0 to 1.
 * @property {number} after The same with the turn that was played.
 * @property {"inaccuracy" | "mistake" | "blunder" | null} grade
 * @property {number | null} missedMate The length of a mate that the turn is proved to let go.
 * @property {Line} best
 * @property {Line} played
 * @property {Line | null} refutation It starts after the turn.
 * @property {number | null} luck In Gype, what the turn's roll has added to the mover's chance.
 */

/**
 * @typedef {object} Review
 * @property {ReviewedTurn[]} turns
 * @property {Record<string, Record<"turns" | "inaccuracies" | "mistakes" | "blunders" | "meanLoss", number>>} players
 */

export {};
