package dev.sameworld.examples.survival;

import dev.sameworld.Range;

/** The singletons for time and weather, which every player has at any distance. */
public final class Climate {
    public enum Season {
        SPRING,
        SUMMER,
        AUTUMN,
        WINTER
    }

    public enum Sky {
        CLEAR,
        CLOUDY,
        RAIN,
        SNOW
    }

    /**
     * A year has four seasons.
     *
     * @param day of the season, from 1
     * @param minute since midnight
     */
    public record Calendar(
            int year,
            Season season,
            int day,
            @Range(min = 0, max = 1439) int minute) {
        public boolean night() {
            return minute < 5 * 60 || minute >= 21 * 60;
        }
    }

    public record Weather(Sky sky, int celsius) {}

    private Climate() {}
}
