package dev.sameworld.examples.survival;

import dev.sameworld.Audience;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Game;
import dev.sameworld.examples.survival.Actions.Choice;
import dev.sameworld.examples.survival.Actions.Craft;
import dev.sameworld.examples.survival.Actions.Eat;
import dev.sameworld.examples.survival.Actions.Gather;
import dev.sameworld.examples.survival.Actions.Interact;
import dev.sameworld.examples.survival.Actions.Place;
import dev.sameworld.examples.survival.Actions.Walk;
import dev.sameworld.examples.survival.Climate.Calendar;
import dev.sameworld.examples.survival.Climate.Season;
import dev.sameworld.examples.survival.Climate.Sky;
import dev.sameworld.examples.survival.Climate.Weather;
import dev.sameworld.examples.survival.Land.Animal;
import dev.sameworld.examples.survival.Land.Burning;
import dev.sameworld.examples.survival.Land.Crag;
import dev.sameworld.examples.survival.Land.Footprint;
import dev.sameworld.examples.survival.Land.Pickup;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Regrowing;
import dev.sameworld.examples.survival.Land.Resource;
import dev.sameworld.examples.survival.Land.Spawner;
import dev.sameworld.examples.survival.Land.Structure;
import dev.sameworld.examples.survival.Land.Valley;
import dev.sameworld.examples.survival.Land.Water;
import dev.sameworld.examples.survival.Land.WeatherZone;
import dev.sameworld.examples.survival.People.Away;
import dev.sameworld.examples.survival.People.Busy;
import dev.sameworld.examples.survival.People.Dead;
import dev.sameworld.examples.survival.People.Effort;
import dev.sameworld.examples.survival.People.Respawning;
import dev.sameworld.examples.survival.People.Survivor;
import dev.sameworld.examples.survival.People.Vitals;
import dev.sameworld.examples.survival.People.Winded;
import java.util.Map;

/** All that a Java client needs: the types, who sees them from how far, and the rules that clients predict. */
public final class Survival {
    public static final Game GAME = Game.named("survival")
            .capacity(64, 0)
            .joinOptions(Choice.class)
            .content()
            .singleton(new Catalog(Map.of(), Map.of(), Map.of(), Map.of()), ComponentOptions::temporary)
            .singleton(new Valley(90))
            .singleton(new Calendar(1, Season.SPRING, 1, 8 * 60))
            .singleton(new Weather(Sky.CLEAR, 12))
            .component(Position.class, c -> c.location().smoothed().rewindable())
            .component(Footprint.class)
            .component(Pickup.class, c -> c.visibleWithin(30))
            .component(Resource.class, c -> c.visibleWithin(45))
            .component(Structure.class, c -> c.visibleWithin(60))
            .component(Animal.class, c -> c.visibleWithin(60))
            .component(Water.class, c -> c.visibleWithin(65))
            .component(WeatherZone.class, c -> c.visibleWithin(65))
            .component(Spawner.class, c -> c.visibleWithin(80))
            .component(Crag.class, ComponentOptions::visibleEverywhere)
            .component(Survivor.class, ComponentOptions::visibleEverywhere)
            .component(Vitals.class, c -> c.audience(Audience.HOLDER).sendRate(2))
            .component(Inventory.class, c -> c.audience(Audience.HOLDER))
            .component(Effort.class, c -> c.audience(Audience.NOBODY))
            .component(Winded.class)
            .component(Dead.class)
            .component(Away.class)
            .timerOptions(Respawning.class, c -> c.audience(Audience.HOLDER))
            .timer(Busy.class)
            .timer(Regrowing.class)
            .timer(Burning.class)
            .input(Walk.class, Walking::walk)
            .command(Gather.class, Work::gather)
            .command(Craft.class, Work::craft)
            .command(Place.class, Work::place)
            .predicted(Walk.class, Gather.class, Craft.class, Place.class)
            .command(Interact.class)
            .command(Eat.class)
            .build();

    private Survival() {}
}
