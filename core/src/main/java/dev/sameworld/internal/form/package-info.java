/** The field tables that tie a game's Java classes to wire types. */
@NullMarked
package dev.sameworld.internal.form;

import org.jspecify.annotations.NullMarked;
