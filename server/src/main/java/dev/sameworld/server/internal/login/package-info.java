/** Checks JSON Web Tokens. */
@NullMarked
package dev.sameworld.server.internal.login;

import org.jspecify.annotations.NullMarked;
