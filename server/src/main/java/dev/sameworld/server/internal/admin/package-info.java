/** The admin port: who may use it, and what an operator can do there. */
@NullMarked
package dev.sameworld.server.internal.admin;

import org.jspecify.annotations.NullMarked;
