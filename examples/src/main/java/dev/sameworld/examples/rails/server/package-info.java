/** What only the server runs: it checks edits, works out what follows from them, and makes the first network. */
@NullMarked
package dev.sameworld.examples.rails.server;

import org.jspecify.annotations.NullMarked;
