package dev.sameworld.examples.rails.traffic;

import dev.sameworld.Step;

/** How far a train has ever gone, in metres, and how fast it goes. The first never jumps, so it can be smoothed. */
public record Motion(@Step(0.01) double odometer, @Step(0.1) double speed) {}
