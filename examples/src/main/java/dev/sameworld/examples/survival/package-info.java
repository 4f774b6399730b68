/** A valley to stay alive in: the types and the predicted rules, which clients have too. Read {@link Survival} first. */
@NullMarked
package dev.sameworld.examples.survival;

import org.jspecify.annotations.NullMarked;
