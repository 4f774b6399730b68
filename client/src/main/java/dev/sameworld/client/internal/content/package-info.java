/** Content packages on disk: publishing, downloading and caching. */
@NullMarked
package dev.sameworld.client.internal.content;

import org.jspecify.annotations.NullMarked;
