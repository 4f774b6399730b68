/** The editor's tools. Each changes a draft, and knows nothing of pointers, screens or the network. */
@NullMarked
package dev.sameworld.examples.rails.tools;

import org.jspecify.annotations.NullMarked;
