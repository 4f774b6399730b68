package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.Owner;
import dev.sameworld.testkit.Field.Position;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A game whose values show afterwards what was done to them: which clicks counted, and whether a patch was misread. */
final class Fair {
    record Tally(List<Integer> clicks) {
        Tally plus(int click) {
            return new Tally(Stream.concat(clicks.stream(), Stream.of(click)).toList());
        }
    }

    /** Integers travel as differences, so a patch that is read against another value breaks it. */
    record Seal(int number, int square) {
        static Seal of(int number) {
            return new Seal(number, number * number);
        }
    }

    record Count(Entity target, int click) {}

    record Stamp(int number) {}

    private Fair() {}

    static GameBuilder game() {
        return Playground.owners()
                .saved()
                .hosted()
                .dropGrace(ofSeconds(3))
                .component(Seal.class, c -> c.writtenByOwner().sendRate(2))
                .component(
                        Tally.class,
                        c -> c.writtenByOwner().givable().takeable().whenOwnerLeaves(Owner.WhenGone.TO_HOST))
                .onCreate(tx -> IntStream.range(0, 4)
                        .forEach(i -> tx.setOwner(
                                tx.spawn(new Tally(List.of()), Seal.of(1), new Position(8 * i, 0)), Owner.HOST)))
                .command(Count.class, (tx, player, count) -> {
                    tx.update(count.target(), Tally.class, tally -> tally.plus(count.click()));
                    tx.require(count.click() % 7 != 0, "the handler refuses");
                })
                .atOwner(Count.class, "target")
                .command(Stamp.class, (tx, player, stamp) -> {
                    tx.require(tx.predicting() || stamp.number() % 2 == 0, "the prediction was wrong");
                    tx.set(tx.avatar(player), Seal.of(stamp.number()));
                })
                .predicted(Stamp.class)
                .onArrive((tx, player, carried) -> tx.require(false, "every trip is refused"))
                .onOwnerWrite((tx, player, written) -> written.each(Seal.class, (entity, before, after) -> {
                    if (after != null) {
                        assertThat(after).isEqualTo(Seal.of(after.number()));
                        tx.require(after.number() % 13 != 0, "the hook refuses");
                    }
                }));
    }
}
