// Types only: the schema file of `sameworld serve --schema`, which docs/serving.md explains.

/**
 * A built-in type's name or one from `types`, or that name with options.
 * @typedef {"boolean" | "byte" | "short" | "int" | "long" | "float" | "double" | "angle" | "string" | "bytes"
 *   | "entity" | "player" | (string & {}) | TypeOptions} FieldType
 */

/**
 * @typedef {object} TypeOptions
 * @property {"enum" | "optional" | "list" | "set" | "map" | "record" | (string & {})} type
 *   a built-in type's name, or one from `types`
 * @property {number | string} [min] a string for a long past 2^53
 * @property {number | string} [max] likewise
 * @property {number} [step] of a float or double
 * @property {number} [steps] in an angle's full turn
 * @property {boolean} [degrees] the angle is in degrees, not radians
 * @property {boolean} [wide] the room keeps the angle as a double
 * @property {number} [maxLength] the most code points, bytes or items
 * @property {boolean} [button] a press of this boolean in an input is never lost
 * @property {readonly string[]} [constants] of an enum
 * @property {FieldType} [of] an optional's, list's or set's items
 * @property {FieldType} [key] a map's keys
 * @property {FieldType} [value] a map's values
 * @property {{[name: string]: FieldType}} [fields] of a record
 * @property {readonly string[]} [formerly] a field's names in older saves
 */

/**
 * @typedef {object} Declaration
 * @property {{[name: string]: FieldType}} [fields] their types, by name
 * @property {FieldType} [type] a record, in place of `fields`
 */

/**
 * @typedef {object} Sending
 * @property {"everyone" | "holder" | "nobody"} [audience] who is sent it; everyone by default
 * @property {number} [sendRate] a second
 * @property {boolean} [smoothed] clients interpolate it
 * @property {boolean} [temporary] it is not saved
 * @property {boolean} [editable] not on a timer
 * @property {boolean} [writtenByOwner] its entity's owner may write it
 * @property {readonly string[]} [formerly] its names in older saves
 */

/** @typedef {{visibleWithin?: number, visibleEverywhere?: boolean}} Sight */

/**
 * @typedef {object} Rights
 * @property {number} [spawnable] the most for each player
 * @property {number} [spawnableByHost] the most in the room
 * @property {boolean} [givable] its owner may hand the entity over
 * @property {boolean} [takeable] a player may ask for the entity with `take`
 * @property {"park" | "remove" | "toServer" | "toHost"} [whenOwnerLeaves] what becomes of the entity
 */

/** @typedef {Declaration & {spectatorsMay?: boolean}} Sendable */

/** @typedef {{atOwner: string, atHost?: false} | {atHost: true, atOwner?: never}} Target */

/**
 * A game with no code on the server. `JSON.stringify` makes the file.
 * @typedef {object} SchemaFile
 * @property {string} name as in room URLs: lower-case letters, digits, `-` and `_`
 * @property {string} [version] the game's own
 * @property {readonly string[]} [acceptVersions] besides `version`. Given this, a client with none of them must update
 * @property {number} [tickRate] a second; 20 by default
 * @property {number} [sendRate] updates a second, which must divide `tickRate`; every tick by default
 * @property {{players?: number, spectators?: number}} [capacity] of each room
 * @property {readonly string[]} [rooms] those that clients may create
 * @property {boolean} [saved] whether rooms are saved
 * @property {number} [dropGraceSeconds] how long a dropped player's seat is kept
 * @property {number} [emptyTimeoutSeconds] how long an empty room stays open
 * @property {number} [inputTimeoutSeconds] how long an input holds unless it is renewed
 * @property {"elected" | "reserved"} [host] one of the players, or only a process that proves itself; none by default
 * @property {number} [hostTimeoutSeconds] how long a host may make no progress before another takes over
 * @property {Record<string, FieldType>} [types] named types, for fields to use
 * @property {Record<string, Declaration & Sending & Sight & Rights & {location?: boolean | readonly string[]}>} [components]
 *   what entities can have
 * @property {Record<string, Declaration & Sending & {initial?: Record<string, unknown>}>} [singletons]
 *   values of which a room has one each
 * @property {Record<string, Declaration & Sending & Sight & {runsWhileClosed?: boolean}>} [timers]
 *   components that fall due
 * @property {Record<string, Sendable & Target & {result?: FieldType}>} [commands]
 *   each is run by its target's owner, or by the host
 * @property {Record<string, Sendable>} [inputs] players' controls, which need a reserved host
 * @property {Record<string, Declaration>} [events] what owners may emit
 * @property {Record<string, Declaration>} [refusals] the details that a handler's `Refusal` may have
 */

export {};
