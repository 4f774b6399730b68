package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import java.util.Optional;

/** What a track has besides its shape. A signal stands at one of its ends, and faces the trains that leave it there. */
public record Fittings(Kind kind, Optional<Platform> platform, boolean signalAtFrom, boolean signalAtTo) {
    public enum Kind {
        PLAIN(28),
        EXPRESS(45),
        VIADUCT(22),
        TUNNEL(28);

        /** In metres a second. */
        public final double speedLimit;

        Kind(double speedLimit) {
            this.speedLimit = speedLimit;
        }
    }

    public record Platform(Entity station, boolean onLeft) {}

    public static Fittings bare(Kind kind) {
        return new Fittings(kind, Optional.empty(), false, false);
    }

    public boolean signal(boolean forward) {
        return forward ? signalAtTo : signalAtFrom;
    }

    public Fittings withSignal(boolean forward, boolean present) {
        return new Fittings(kind, platform, forward ? signalAtFrom : present, forward ? present : signalAtTo);
    }

    public Fittings withKind(Kind other) {
        return new Fittings(other, platform, signalAtFrom, signalAtTo);
    }

    public Fittings withPlatform(Optional<Platform> other) {
        return new Fittings(kind, other, signalAtFrom, signalAtTo);
    }
}
