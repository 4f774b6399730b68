/** What each player sees, and the updates that keep their replica equal to it. */
@NullMarked
package dev.sameworld.internal.view;

import org.jspecify.annotations.NullMarked;
