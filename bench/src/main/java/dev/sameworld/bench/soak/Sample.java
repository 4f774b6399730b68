package dev.sameworld.bench.soak;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * The server at one moment.
 *
 * @param players those who have a seat
 * @param detection Netty's level of leak detection
 * @param leaks how many different leaks Netty has reported so far
 */
record Sample(Map<Gauge, Long> levels, int rooms, int players, long roomsOpened, String detection, int leaks) {
    long level(Gauge gauge) {
        return requireNonNull(levels.get(gauge));
    }
}
