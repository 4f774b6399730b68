/** Edits: what a client's rule changed field by field, how that travels and merges, and the history for undo. */
@NullMarked
package dev.sameworld.internal.edit;

import org.jspecify.annotations.NullMarked;
