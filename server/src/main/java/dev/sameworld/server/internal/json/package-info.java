/** Types and values as JSON, with errors that name their place. Schema files and exports share it. */
@NullMarked
package dev.sameworld.server.internal.json;

import org.jspecify.annotations.NullMarked;
