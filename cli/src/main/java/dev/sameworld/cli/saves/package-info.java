/** The commands that look after saves. */
@NullMarked
package dev.sameworld.cli.saves;

import org.jspecify.annotations.NullMarked;
