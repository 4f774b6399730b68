/** A railway that many players edit at once, while each of them simulates its trains. Read {@link Rails} first. */
@NullMarked
package dev.sameworld.examples.rails;

import org.jspecify.annotations.NullMarked;
