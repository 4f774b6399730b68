package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.ComponentOptions;
import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.internal.proposal.Proposal;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.testkit.Field.Blob;
import dev.sameworld.testkit.Field.Name;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Field.Said;
import dev.sameworld.testkit.Playground.Built;
import dev.sameworld.testkit.Playground.Cart;
import dev.sameworld.testkit.Playground.Sheep;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What an owner can make the room, its link and its own client hold. */
@Tag("edges")
class OwnerBoundsTest {
    private final List<Diff> committed = new ArrayList<>();
    private final TestRoom room = TestRoom.of(Playground.hosted()
            .component(Blob.class, ComponentOptions::writtenByOwner)
            .onOwnerWrite((tx, player, diff) -> committed.add(diff))
            .build());
    private final TestClient ann = room.join("ann");

    @BeforeEach
    void buildTheWorld() {
        room.advanceUntil(() -> !ann.replica().entities(Cart.class).isEmpty());
        room.run(tx -> tx.entities(Sheep.class).forEach(tx::despawn));
        room.settle();
        committed.clear();
    }

    private long epoch(Entity entity) {
        return room.stage
                .find("test")
                .orElseThrow()
                .world()
                .ownership(entity.id())
                .epoch();
    }

    /** Puts one byte at the start of the avatar's blob, in place of its first. */
    private Proposal.Entry dab(int colour, int length) {
        BitWriter patch = new BitWriter();
        patch.bit(true);
        patch.uint(0).uint(length - 1).blob(new byte[] {(byte) colour}, 0, 1);
        int blob = room.stage.schema().components().stream()
                .map(Schema.Component::name)
                .toList()
                .indexOf("Blob");
        return new Proposal.Entry(
                ann.avatar().id(),
                Proposal.Action.CHANGE,
                epoch(ann.avatar()),
                null,
                List.of(new Proposal.Change(blob, Proposal.Operation.PATCH, patch.toBytes())));
    }

    private void propose(Stream<List<Proposal.Entry>> groups) {
        Forger.propose(ann, groups);
        room.tick(2);
    }

    @Test
    void groupCannotNameAnEntityTwice() {
        room.run(tx -> tx.set(ann.avatar(), Field.noise(10)));
        propose(Stream.of(List.of(dab(1, 10), dab(2, 10))));
        assertThat(committed).isEmpty();

        propose(Stream.of(List.of(dab(1, 10))));
        assertThat(committed).hasSize(1);
    }

    @Test
    void hostCannotDespawnTheWorldEntityWhateverItCarries() {
        room.run(tx -> tx.set(Entity.WORLD, new Sheep()));
        propose(Stream.of(List.of(
                new Proposal.Entry(Entity.WORLD.id(), Proposal.Action.DESPAWN, epoch(Entity.WORLD), null, List.of()))));

        assertThat(room.world().singleton(Built.class).yet()).isTrue();
    }

    @Test
    void ownerOnAThinLinkSendsItsNewestStateAndNoBacklog() {
        ann.setLink(Link.PERFECT.withBandwidth(4000));
        for (int tick = 0; tick < 1200; tick++) {
            Position at = new Position(tick, 0);
            Blob paint = Field.noise(400 + tick % 2);
            ann.write(tx -> {
                tx.set(ann.avatar(), at);
                tx.set(ann.avatar(), paint);
            });
            room.tick(1);
        }

        assertThat(Meadow.x(room.world(), ann.avatar())).isGreaterThan(1100);
    }

    @Test
    void writesThatCannotLeaveAreRefusedInTheEnd() {
        ann.cut();
        room.advance(ofSeconds(1));
        Runnable chatter = () -> ann.write(tx -> tx.emitAt(ann.avatar(), new Said("hello?")));

        assertThatThrownBy(() -> IntStream.range(0, 100_000).forEach(i -> chatter.run()))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.BUSY));
    }

    @Test
    void clientThatHasEndedOwnsNothing() {
        Entity avatar = ann.avatar();
        ann.close();

        assertThat(ann.owns(avatar)).isFalse();
        assertThatThrownBy(() -> ann.write(tx -> tx.set(avatar, new Name("Ann"))))
                .hasMessageContaining("not connected");
    }
}
