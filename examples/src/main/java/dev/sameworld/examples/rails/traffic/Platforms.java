package dev.sameworld.examples.rails.traffic;

import dev.sameworld.Entity;
import java.util.List;

/** A station's tracks. The server works them out. */
public record Platforms(List<Entity> tracks) {}
