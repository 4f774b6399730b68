/** Content packages: their manifests, and the rules for their names. */
@NullMarked
package dev.sameworld.internal.content;

import org.jspecify.annotations.NullMarked;
