package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Named;
import dev.sameworld.Owner;
import dev.sameworld.Tx;
import dev.sameworld.testkit.Field.Bag;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Playground.Ball;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** An owner's write is a patch. Whatever overtakes it, it is read against the value that it was made from, or not at all. */
@SuppressWarnings("FutureReturnValueIgnored")
class WriteBaseTest {
    record Heal() {}

    private TestRoom room;
    private TestClient ann;

    private void open(GameBuilder game) {
        room = TestRoom.of(game.component(Health.class, ComponentOptions::writtenByOwner)
                .component(Bag.class, ComponentOptions::writtenByOwner)
                .build());
        ann = room.join("ann", Link.delay(ofMillis(150)));
        room.settle();
    }

    private void everyTick(int ticks, Consumer<Tx> write) {
        for (int tick = 0; tick < ticks; tick++) {
            ann.write(write);
            room.tick(1);
        }
    }

    @Test
    void entitiesWrittenTogetherRecoverFromOneWriteOfTheServer() {
        open(Playground.owners());
        Entity ball = ann.spawn(new Ball(), new Position(0, 0));
        Consumer<Tx> carry = tx -> List.of(ann.avatar(), ball)
                .forEach(entity -> tx.update(entity, Position.class, at -> new Position(at.x() + 1, 0)));
        everyTick(20, carry);
        room.handle().submit(tx -> {
            tx.teleport(ann.avatar(), new Position(0, 0));
            return null;
        });
        ann.stall(ofMillis(120));
        everyTick(100, carry);
        room.settle();

        assertThat(Meadow.x(room.world(), ann.avatar())).isGreaterThan(80);
    }

    @Test
    void writeOnTopOfARefusedPredictionHoldsAsItWasMade() {
        open(Playground.owners()
                .onFirstJoin((tx, player) -> tx.set(tx.avatar(player), new Health(10)))
                .command(Heal.class, (tx, player, heal) -> {
                    tx.require(tx.predicting(), "no potion");
                    tx.set(tx.avatar(player), new Health(50));
                })
                .predicted(Heal.class));
        ann.send(new Heal());
        room.tick(1);
        assertThat(ann.world().get(ann.avatar(), Health.class)).isEqualTo(new Health(50));
        ann.write(tx -> tx.set(ann.avatar(), new Health(45)));
        room.tick(2);
        ann.write(tx -> tx.set(ann.avatar(), new Health(44)));
        room.settle();

        assertThat(room.world().get(ann.avatar(), Health.class)).isEqualTo(new Health(44));
    }

    @Test
    void writesThatMissedAnEntityOnARefusedTripAreNotBuiltOn() {
        open(Playground.owners().saved().onArrive((tx, player, carried) -> tx.require(false, "closed")));
        ann.write(tx -> tx.set(ann.avatar(), new Bag(List.of(0, 0))));
        room.settle();
        int[] count = {0};
        Consumer<Tx> fill = tx -> {
            if (ann.owns(ann.avatar())) {
                tx.set(ann.avatar(), new Bag(List.of(++count[0], count[0] * count[0])));
            }
        };
        ann.setLink(Link.delay(ofMillis(400)));
        everyTick(20, fill);
        List<Bag> bags = new ArrayList<>();
        ann.onUpdate(diff -> diff.each(Bag.class, (entity, before, after) -> bags.add(after == null ? before : after)));
        room.stage.storeStalledUntilNanos =
                room.stage.time.now() + ofMillis(100).toNanos();
        room.run(tx -> tx.travel(ann.player(), "palace", ann.avatar()));
        everyTick(50, fill);
        room.settle();

        assertThat(bags)
                .map(Bag::items)
                .hasSizeGreaterThan(10)
                .allMatch(items -> items.get(1) == items.get(0) * items.get(0));
    }

    enum OldTool {
        AXE,
        SAW
    }

    enum NewTool {
        AXE,
        DRILL,
        SAW
    }

    @Named("Belt")
    record OldBelt(Set<OldTool> tools, int holes) {}

    @Named("Belt")
    record NewBelt(Set<NewTool> tools, int holes) {}

    @Test
    void olderClientCannotChangeAFieldThatItReadsOnlyInPart() {
        room = TestRoom.of(Game.named("field")
                .component(NewBelt.class, ComponentOptions::writtenByOwner)
                .build());
        ann = room.join(
                "ann",
                Link.PERFECT,
                Game.named("field").component(OldBelt.class).build());
        Entity belt = room.spawn(new NewBelt(Set.of(NewTool.values()), 1));
        room.run(tx -> tx.setOwner(belt, Owner.of(ann.player())));
        room.settle();

        assertThatThrownBy(() -> ann.write(tx -> tx.set(belt, new OldBelt(Set.of(OldTool.AXE), 1))))
                .hasMessageContaining("Belt.tools");
        ann.write(tx -> tx.update(belt, OldBelt.class, old -> new OldBelt(old.tools(), 2)));
        room.settle();
        assertThat(room.world().get(belt, NewBelt.class)).isEqualTo(new NewBelt(Set.of(NewTool.values()), 2));
    }
}
