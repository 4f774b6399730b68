package dev.sameworld.examples.survival.server;

import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.examples.survival.Climate.Calendar;
import dev.sameworld.examples.survival.Climate.Season;
import dev.sameworld.examples.survival.Climate.Sky;
import dev.sameworld.examples.survival.Climate.Weather;
import java.time.Duration;
import java.util.List;

/** Moves the calendar on, and decides the weather. */
final class Seasons {
    /** So a day takes eight real minutes. */
    static final int MINUTES_PER_SECOND = 3;

    static final int DAYS_IN_A_SEASON = 3;

    private static final int MINUTES_IN_A_DAY = 24 * 60;
    private static final int WARMEST_MINUTE = 14 * 60;
    private static final int DAILY_SWING_CELSIUS = 6;

    /** The timer after which the sky may change. */
    record WeatherTurn() {}

    private Seasons() {}

    static void passTime(Tx tx) {
        tx.setSingleton(later(tx.singleton(Calendar.class)));
        setWeather(tx, tx.singleton(Weather.class).sky());
    }

    private static Calendar later(Calendar now) {
        int minute = now.minute() + MINUTES_PER_SECOND;
        if (minute < MINUTES_IN_A_DAY) {
            return new Calendar(now.year(), now.season(), now.day(), minute);
        }
        if (now.day() < DAYS_IN_A_SEASON) {
            return new Calendar(now.year(), now.season(), now.day() + 1, 0);
        }
        return switch (now.season()) {
            case SPRING -> new Calendar(now.year(), Season.SUMMER, 1, 0);
            case SUMMER -> new Calendar(now.year(), Season.AUTUMN, 1, 0);
            case AUTUMN -> new Calendar(now.year(), Season.WINTER, 1, 0);
            case WINTER -> new Calendar(now.year() + 1, Season.SPRING, 1, 0);
        };
    }

    static void changeWeather(Tx tx) {
        List<Sky> skies = List.of(Sky.CLEAR, Sky.CLEAR, Sky.CLOUDY, Sky.RAIN);
        setWeather(tx, skies.get(tx.random().nextInt(skies.size())));
        keepWeatherAWhile(tx);
    }

    static void keepWeatherAWhile(Tx tx) {
        tx.schedule(
                Entity.WORLD, new WeatherTurn(), Duration.ofSeconds(tx.random().nextInt(45, 120)));
    }

    /** What falls is snow or rain by the temperature. */
    private static void setWeather(Tx tx, Sky sky) {
        Calendar now = tx.singleton(Calendar.class);
        int mean = switch (now.season()) {
            case SPRING -> 12;
            case SUMMER -> 20;
            case AUTUMN -> 9;
            case WINTER -> -3;
        };
        double sun = Math.cos(2 * Math.PI * (now.minute() - WARMEST_MINUTE) / MINUTES_IN_A_DAY);
        int celsius = mean + (int) Math.round(DAILY_SWING_CELSIUS * sun) - (sky == Sky.CLEAR ? 0 : 2);
        boolean falling = sky == Sky.RAIN || sky == Sky.SNOW;
        tx.setSingleton(new Weather(!falling ? sky : celsius <= 1 ? Sky.SNOW : Sky.RAIN, celsius));
    }
}
