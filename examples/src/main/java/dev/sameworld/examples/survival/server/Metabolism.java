package dev.sameworld.examples.survival.server;

import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.People.Cause;
import dev.sameworld.examples.survival.People.Effort;
import dev.sameworld.examples.survival.People.Vitals;
import dev.sameworld.examples.survival.People.Winded;
import java.util.Optional;

/** How the five stats change with time. Rates are in points a second. */
final class Metabolism {
    private static final double HUNGER = 100.0 / (14 * 60);
    private static final double THIRST = 100.0 / (9 * 60);
    private static final double RECOVERY = 9;
    private static final double HEALING = 0.3;
    private static final double SUFFERING = 1.5;
    private static final double BREATH_BACK_AT = 30;

    private static final double NORMAL_CELSIUS = 37;
    private static final double FREEZING_CELSIUS = 35;
    private static final double COMFORTABLE_AIR = 10;
    private static final double SECONDS_TO_ADJUST = 40;

    private Metabolism() {}

    static void run(Tx tx) {
        for (Entity avatar : tx.entities(Vitals.class)) {
            if (Life.atRisk(tx, avatar)) {
                live(tx, avatar, tx.seconds());
            }
        }
    }

    private static void live(Tx tx, Entity avatar, double seconds) {
        double effort = tx.get(avatar, Effort.class).stamina();
        Vitals before = tx.get(avatar, Vitals.class);
        double chill = Math.max(0, COMFORTABLE_AIR - Warmth.felt(tx, tx.get(avatar, Position.class)));
        double warming = (NORMAL_CELSIUS - chill / 3 - before.temperature()) * seconds / SECONDS_TO_ADJUST;
        Vitals now = before.plus(0, HUNGER * seconds, THIRST * seconds, effort > 0 ? -effort : RECOVERY * seconds)
                .withTemperature(before.temperature() + warming);
        tx.set(avatar, now);
        tx.set(avatar, new Effort(0));

        if (now.stamina() == 0) {
            tx.set(avatar, new Winded());
        } else if (now.stamina() >= BREATH_BACK_AT) {
            tx.remove(avatar, Winded.class);
        }
        ailment(now)
                .ifPresentOrElse(
                        cause -> Life.harm(tx, avatar, SUFFERING * seconds, cause),
                        () -> tx.set(avatar, now.plus(HEALING * seconds, 0, 0, 0)));
    }

    private static Optional<Cause> ailment(Vitals vitals) {
        if (vitals.temperature() < FREEZING_CELSIUS) {
            return Optional.of(Cause.COLD);
        }
        if (vitals.thirst() == 100) {
            return Optional.of(Cause.THIRST);
        }
        return vitals.hunger() == 100 ? Optional.of(Cause.HUNGER) : Optional.empty();
    }
}
