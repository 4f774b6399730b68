/** Reads and writes the schema file of docs/serving.md. */
@NullMarked
package dev.sameworld.server.internal.schema;

import org.jspecify.annotations.NullMarked;
