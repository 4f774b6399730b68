package dev.sameworld.examples.survival;

import dev.sameworld.Entity;
import dev.sameworld.Range;
import dev.sameworld.Tx;
import java.util.Map;

/** The components of an avatar. */
public final class People {
    /** The characters to choose from. The first is the default. */
    public enum Calling {
        FORAGER,
        FIREKEEPER,
        HUNTER
    }

    public record Survivor(Calling calling, String name) {}

    /** Hunger and thirst are best at 0, health and stamina at 100. The temperature is the body's, in Celsius. */
    public record Vitals(
            @Range(min = 0, max = 100) float health,
            @Range(min = 0, max = 100) float hunger,
            @Range(min = 0, max = 100) float thirst,
            @Range(min = 0, max = 100) float stamina,
            float temperature) {

        /** Adds to each of the first four, as far as its limits allow. */
        public Vitals plus(double toHealth, double toHunger, double toThirst, double toStamina) {
            return new Vitals(
                    percent(health + toHealth),
                    percent(hunger + toHunger),
                    percent(thirst + toThirst),
                    percent(stamina + toStamina),
                    temperature);
        }

        public Vitals withTemperature(double celsius) {
            return new Vitals(health, hunger, thirst, stamina, (float) celsius);
        }

        private static float percent(double value) {
            return (float) Math.max(0, Math.min(100, value));
        }
    }

    /**
     * Stamina that has been spent and not yet charged. A predicted rule's writes are sent at once, so those rules add to this,
     * and {@link Vitals} keeps its low rate.
     */
    public record Effort(double stamina) {
        public static void add(Tx tx, Entity avatar, double stamina) {
            if (!tx.predicting()) {
                tx.update(avatar, Effort.class, effort -> new Effort(effort.stamina + stamina));
            }
        }
    }

    /** On one who is too tired to run. */
    public record Winded() {}

    /** The timer between one action and the next. Everyone sees it, and draws a swing at its target. */
    public record Busy(Entity target) {}

    public enum Cause {
        HUNGER,
        THIRST,
        COLD,
        WOLF
    }

    public record Dead(Cause cause) {}

    /** The timer that ends a death. It tells its player what the death cost. */
    public record Respawning(Map<String, Integer> lost) {}

    /** On one whose player has dropped and may yet return. */
    public record Away() {}

    private People() {}
}
