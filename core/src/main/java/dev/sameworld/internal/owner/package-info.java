/** A client as an owner: its own writes, the rules that it runs, and the proposals that carry them to the room. */
@NullMarked
package dev.sameworld.internal.owner;

import org.jspecify.annotations.NullMarked;
