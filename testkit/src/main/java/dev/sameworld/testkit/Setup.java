package dev.sameworld.testkit;

import dev.sameworld.Limits;
import dev.sameworld.internal.game.GameDefinition;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a seed chooses before play begins. Most trials are small, as a bug that needs many clients is rare and they are slow. */
record Setup(
        Variant variant, int clients, long troubleNanos, long betweenFaultsMillis, Set<Fault> faults, Limits limits) {
    private static final int MOST_CLIENTS = 20;

    static Setup choose(FaultSimulator script, Dice dice) {
        Variant variant = dice.anyOf(script.variants);
        int size = dice.between(1, 100);
        int clients = size <= 85
                ? dice.between(2, 4)
                : size <= 97 ? dice.between(5, 8) : size <= 99 ? dice.between(9, MOST_CLIENTS) : MOST_CLIENTS;
        long troubleNanos = dice.oneIn(50) ? dice.nanosBetween(6000, 30_000) : dice.nanosBetween(1500, 6000);
        // A fault that is always on hides the bugs that need its absence.
        int percent = dice.anyOf(List.of(20, 50, 50, 80, 100));
        Set<Fault> faults = EnumSet.noneOf(Fault.class);
        for (Fault fault : Fault.values()) {
            if (dice.between(1, 100) <= percent && script.faults.contains(fault)) {
                faults.add(fault);
            }
        }
        return new Setup(
                variant,
                clients,
                troubleNanos,
                dice.anyOf(List.of(150, 400, 400, 1000)),
                faults,
                tighten(script.limits, faults, dice));
    }

    private static Limits tighten(Limits given, Set<Fault> faults, Dice dice) {
        Duration idle = Duration.ofMillis(dice.oneIn(30) ? 15_000 : dice.between(1500, 3000));
        Limits limits = idle.compareTo(given.idleTimeout()) < 0 ? given.withIdleTimeout(idle) : given;
        if (!faults.contains(Fault.SLOW_READERS)) {
            return limits;
        }
        if (dice.oneIn(2)) {
            limits = limits.withClientBytesPerSecond(Math.min(given.clientBytesPerSecond(), dice.between(1500, 8000)));
        } else if (dice.oneIn(3)) {
            limits = limits.withServerBytesPerSecond(
                    Math.min(given.serverBytesPerSecond(), dice.between(15_000, 40_000)));
        }
        return dice.oneIn(2)
                ? limits
                : limits.withMaxPendingCommands(Math.min(given.maxPendingCommands(), dice.between(1, 6)))
                        .withMaxQueuedEvents(Math.min(given.maxQueuedEvents(), dice.between(10, 40)))
                        .withMaxQueuedBytes(Math.min(given.maxQueuedBytes(), dice.between(2000, 16_000)));
    }

    /** How long things may take to come right. A small budget can make a view take minutes. */
    Duration patience() {
        Duration usual = faults.contains(Fault.SLOW_READERS) ? Stage.PATIENCE : Duration.ofMinutes(1);
        return usual.plus(GameDefinition.of(variant.game()).settings().dropGrace);
    }

    long idleMillis() {
        return limits.idleTimeout().toMillis();
    }

    @Override
    public String toString() {
        return clients + " clients, " + troubleNanos / Dice.MILLI + " ms of " + faults;
    }
}
