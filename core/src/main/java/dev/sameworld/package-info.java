/** What a game is written with: its types, its rules, and the world that they read and write. */
@NullMarked
package dev.sameworld;

import org.jspecify.annotations.NullMarked;
