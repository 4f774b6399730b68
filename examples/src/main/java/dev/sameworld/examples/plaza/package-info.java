/** A square to walk about in. Read {@link Plaza} first, then {@link PlazaRules}. */
@NullMarked
package dev.sameworld.examples.plaza;

import org.jspecify.annotations.NullMarked;
