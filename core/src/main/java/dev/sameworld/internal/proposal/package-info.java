/** What an owner's client asks the room to commit: its form on the wire, and what the game permits in it. */
@NullMarked
package dev.sameworld.internal.proposal;

import org.jspecify.annotations.NullMarked;
