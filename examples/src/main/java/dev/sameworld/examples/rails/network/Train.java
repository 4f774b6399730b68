package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.Range;
import java.util.List;

/** What a player decides about a train. Where it is, and who is in it, is the simulation's to say. */
public record Train(
        Entity line, @Range(min = 1, max = Train.MOST_CARS) int cars) implements Part {
    public static final int MOST_CARS = 5;
    public static final double CAR_LENGTH = 20;

    public double length() {
        return cars * CAR_LENGTH;
    }

    @Override
    public List<Entity> references() {
        return List.of(line);
    }
}
