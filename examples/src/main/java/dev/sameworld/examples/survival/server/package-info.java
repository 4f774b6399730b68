/** The rules that only the server runs. Read {@link SurvivalRules} first. */
@NullMarked
package dev.sameworld.examples.survival.server;

import org.jspecify.annotations.NullMarked;
