/** The connect command: a player made of JSON lines, who learns the game's types from the server. */
@NullMarked
package dev.sameworld.cli.connect;

import org.jspecify.annotations.NullMarked;
