package dev.sameworld.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Place;
import dev.sameworld.Viewpoint;
import dev.sameworld.internal.wire.Places;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Views take short cuts by the index's distances. This holds them to the distances themselves. */
class SightTest {
    record At(double x, double y, double z) {}

    record Tall() {}

    record Tiny() {}

    private static final Game GAME = Game.named("plain")
            .component(At.class, c -> c.location().visibleWithin(20))
            .component(Tall.class, c -> c.visibleWithin(30))
            .component(Tiny.class, c -> c.visibleWithin(14))
            .build();

    private static At near(At at, Random random, double stride) {
        return new At(
                at.x + stride * random.nextGaussian(),
                at.y + stride * random.nextGaussian(),
                at.z + stride * random.nextGaussian() / 4);
    }

    @Property(seed = "1", tries = 20)
    void whatIsInSightIsInTheViewAndWhatIsWellOutOfItIsNot(@ForAll long seed) {
        Random random = new Random(seed);
        Rig rig = new Rig(GAME);
        Map<Long, At> places = new LinkedHashMap<>();
        Map<Long, Integer> sights = new HashMap<>();
        for (int i = 0; i < 300; i++) {
            At at = near(new At(0, 0, 0), random, 25);
            int kind = random.nextInt(6);
            long id = kind == 0 ? rig.spawn(at, new Tall()) : kind == 1 ? rig.spawn(at, new Tiny()) : rig.spawn(at);
            places.put(id, at);
            sights.put(id, kind == 0 ? 30 : kind == 1 ? 14 : 20);
        }
        Map<Rig.Viewer, At> eyes = new LinkedHashMap<>();
        for (int i = 0; i < 12; i++) {
            eyes.put(rig.join(Viewpoint.at(Place.of(0, 0)), false), new At(0, 0, 0));
        }

        for (int round = 0; round < 10; round++) {
            eyes.replaceAll((viewer, at) -> near(at, random, random.nextInt(5) == 0 ? 10 : 0.7));
            eyes.forEach((viewer, at) -> viewer.lookFrom(Viewpoint.at(Place.of(at.x, at.y, at.z))));
            for (int send = 0; send < 5; send++) {
                List<Long> moved = places.keySet().stream()
                        .filter(id -> random.nextInt(8) == 0)
                        .toList();
                for (long id : moved) {
                    rig.set(id, places.compute(id, (same, at) -> near(at, random, 2)));
                }
                rig.send();

                // What stands still may wait four sends for a viewer who has walked.
                for (long id : send < 3 ? moved : places.keySet()) {
                    At at = places.get(id);
                    eyes.forEach((viewer, eye) -> {
                        double sight =
                                Place.of(at.x, at.y, at.z).distanceTo(Place.of(eye.x, eye.y, eye.z)) / sights.get(id);
                        if (viewer.view.shows(new Entity(id)) ? sight > Eye.HYSTERESIS : sight <= 1) {
                            throw new AssertionError(id + " is at " + sight + " times its sight from " + viewer.player);
                        }
                    });
                }
            }
        }
        assertThat(rig.world.hasCells()).isTrue();
    }

    @Property(seed = "1", tries = 200)
    void idSetActsAsASortedSet(@ForAll long seed) {
        Random random = new Random(seed);
        LongSupplier anyId = () -> 1 + random.nextInt(600) + (random.nextInt(9) == 0 ? 1L << 52 : 0);
        IdSet ids = new IdSet();
        List<Long> added = LongStream.generate(anyId)
                .limit(random.nextInt(1 << random.nextInt(9)))
                .boxed()
                .toList();
        added.forEach(ids::add);
        List<Long> model = List.copyOf(new TreeSet<>(added));
        Places<Long> view = new Places<>();
        TreeSet<Long> viewed = new TreeSet<>();
        LongStream.generate(anyId).limit(random.nextInt(300)).forEach(viewed::add);
        viewed.forEach(id -> view.put(id, id));
        view.settle();

        List<Long> matched = new ArrayList<>();
        ids.match(view, (place, rank) -> {
            assertThat(view.get(place)).isEqualTo(model.get(rank));
            matched.add(view.get(place));
        });

        assertThat(matched).isEqualTo(model.stream().filter(viewed::contains).toList());
        assertThat(LongStream.of(ids.all()).boxed().toList()).isEqualTo(model);
        assertThat(ids.size()).isEqualTo(model.size());
    }
}
