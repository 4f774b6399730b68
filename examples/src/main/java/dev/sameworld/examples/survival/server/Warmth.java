package dev.sameworld.examples.survival.server;

import dev.sameworld.World;
import dev.sameworld.examples.survival.Climate.Sky;
import dev.sameworld.examples.survival.Climate.Weather;
import dev.sameworld.examples.survival.Land.Burning;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Structure;
import dev.sameworld.examples.survival.Land.WeatherZone;

/** How warm a spot feels, in Celsius. */
final class Warmth {
    private static final double FIRE_RANGE = 6;
    private static final double SHELTER_RANGE = 4;
    private static final int FROM_FIRE = 20;
    private static final int FROM_SHELTER = 8;
    private static final int FROM_BEING_WET = -5;

    private Warmth() {}

    static double felt(World world, Position at) {
        Weather weather = world.singleton(Weather.class);
        boolean falling = weather.sky() == Sky.RAIN || weather.sky() == Sky.SNOW;
        boolean sheltered = world.near(at.place(), SHELTER_RANGE, Structure.class).stream()
                .anyMatch(built -> world.get(built, Structure.class).kind().equals("shelter"));
        int cover = sheltered ? FROM_SHELTER : falling ? FROM_BEING_WET : 0;
        return weather.celsius() + ofZones(world, at) + cover + (byAFire(world, at) ? FROM_FIRE : 0);
    }

    static boolean byAFire(World world, Position at) {
        return !world.near(at.place(), FIRE_RANGE, Burning.class).isEmpty();
    }

    static int ofZones(World world, Position at) {
        return world.entities(WeatherZone.class).stream()
                .filter(zone -> world.get(zone, Position.class).distanceTo(at)
                        <= world.get(zone, WeatherZone.class).radius())
                .mapToInt(zone -> world.get(zone, WeatherZone.class).celsius())
                .sum();
    }
}
