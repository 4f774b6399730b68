// Types only: the schema file of `sameworld serve --schema`, which docs/serving.md explains.

/**
 * A built-in type's name or one from `types`, or that name with options.
 * @typedef {"boolean" | "byte" | "short" | "int" | "long" | "float" | "double" | "angle" | "string" | "bytes"
 *   | "entity" | "player" | (string & {}) | TypeOptions} FieldType
 */

/**
 * @typedef {object} TypeOptions
 * @property {"enum" | "optional" | "list" | "set" | "map" | "record" | (string & {})} type
 * @property {number | string} [min] a string for a long past 2^53
 * @property {number | string} [max]
 * @property {number} [step] of a float or double
 * @property {number} [steps] in an angle's full turn
 * @property {boolean} [degrees]
 * @property {boolean} [wide] the room keeps the angle as a double
 * @property {number} [maxLength]
 * @property {boolean} [button]
 * @property {readonly string[]} [constants] of an enum
 * @property {FieldType} [of] an optional's, list's or set's items
 * @property {FieldType} [key]
 * @property {FieldType} [value]
 * @property {{[name: string]: FieldType}} [fields] of a record
 * @property {readonly string[]} [formerly] a field's names in older saves
 */

/**
 * @typedef {object} Declaration
 * @property {{[name: string]: FieldType}} [fields]
 * @property {FieldType} [type] a record, in place of `fields`
 */

/**
 * @typedef {object} Sending
 * @property {"everyone" | "holder" | "nobody"} [audience]
 * @property {number} [sendRate] a second
 * @property {boolean} [smoothed]
 * @property {boolean} [temporary]
 * @property {boolean} [editable] not on a timer
 * @property {boolean} [writtenByOwner]
 * @property {readonly string[]} [formerly] its names in older saves
 */

/** @typedef {{visibleWithin?: number, visibleEverywhere?: boolean}} Sight */

/**
 * @typedef {object} Rights
 * @property {number} [spawnable] the most for each player
 * @property {number} [spawnableByHost] the most in the room
 * @property {boolean} [givable]
 * @property {boolean} [takeable]
 * @property {"park" | "remove" | "toServer" | "toHost"} [whenOwnerLeaves]
 */

/** @typedef {Declaration & {spectatorsMay?: boolean}} Sendable */

/** @typedef {{atOwner: string, atHost?: false} | {atHost: true, atOwner?: never}} Target */

/**
 * A game with no code on the server. `JSON.stringify` makes the file.
 * @typedef {object} SchemaFile
 * @property {string} name
 * @property {string} [version]
 * @property {readonly string[]} [acceptVersions]
 * @property {number} [tickRate]
 * @property {number} [sendRate]
 * @property {{players?: number, spectators?: number}} [capacity]
 * @property {readonly string[]} [rooms] those that clients may create
 * @property {boolean} [saved]
 * @property {number} [dropGraceSeconds]
 * @property {number} [emptyTimeoutSeconds]
 * @property {number} [inputTimeoutSeconds]
 * @property {"elected" | "reserved"} [host]
 * @property {number} [hostTimeoutSeconds]
 * @property {Record<string, FieldType>} [types]
 * @property {Record<string, Declaration & Sending & Sight & Rights & {location?: boolean | readonly string[]}>} [components]
 * @property {Record<string, Declaration & Sending & {initial?: Record<string, unknown>}>} [singletons]
 * @property {Record<string, Declaration & Sending & Sight & {runsWhileClosed?: boolean}>} [timers]
 * @property {Record<string, Sendable & Target & {result?: FieldType}>} [commands]
 * @property {Record<string, Sendable>} [inputs]
 * @property {Record<string, Declaration>} [events]
 * @property {Record<string, Declaration>} [refusals]
 */

export {};
