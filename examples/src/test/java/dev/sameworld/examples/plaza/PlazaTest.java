package dev.sameworld.examples.plaza;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.examples.plaza.Plaza.Away;
import dev.sameworld.examples.plaza.Plaza.Bot;
import dev.sameworld.examples.plaza.Plaza.Facing;
import dev.sameworld.examples.plaza.Plaza.Grounds;
import dev.sameworld.examples.plaza.Plaza.Name;
import dev.sameworld.examples.plaza.Plaza.Position;
import dev.sameworld.examples.plaza.Plaza.Rename;
import dev.sameworld.examples.plaza.Plaza.Walk;
import dev.sameworld.testkit.Link;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlazaTest {
    private static final int BOTS = 3;
    private static final int TICKS_PER_SECOND = 20;

    private final TestRoom room = TestRoom.of(PlazaRules.withBots(BOTS));
    private final Grounds grounds = room.world().singleton(Grounds.class);
    private final TestClient ann = room.join("ann", Link.PERFECT, Plaza.GAME);

    @Test
    void everyoneSeesEveryoneFromTheirFirstView() {
        TestClient bob = room.join("bob");

        assertThat(bob.replica().entities(Position.class, Name.class))
                .contains(ann.avatar(), bob.avatar())
                .hasSize(BOTS + 2);
        assertThat(bob.replica().entities(Bot.class)).hasSize(BOTS);
        assertThat(bob.replica().entities(Bots.Errand.class)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ann", "", "  two\nlines ", "Zoë 名前 🦊", "<b>&amp;"})
    void renameSetsTheNameExactlyAsGiven(String text) {
        TestClient bob = room.join("bob");

        ann.await(ann.send(new Rename(text)));
        room.settle();

        assertThat(bob.replica().get(ann.avatar(), Name.class)).isEqualTo(new Name(text));
    }

    @Test
    void nameOverTheLimitIsRefused() {
        String longest = "🦊".repeat(Plaza.MAX_NAME_LENGTH);
        ann.await(ann.send(new Rename(longest)));

        assertThatThrownBy(() -> ann.await(ann.send(new Rename(longest + "!"))))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("limit of 1000");
        assertThat(room.world().get(ann.avatar(), Name.class).text()).isEqualTo(longest);
    }

    @Test
    void diagonalIsNoFasterThanStraight() {
        walk(new Walk(1, 1), 4);
        Position before = position(ann.avatar());

        walk(new Walk(1, 1), 10);

        assertThat(distance(before, position(ann.avatar()))).isCloseTo(PlazaRules.METRES_PER_SECOND / 2, within(0.01));
        assertThat(room.world().get(ann.avatar(), Facing.class).angle()).isCloseTo(0.785f, within(0.01f));
    }

    @Test
    void fountainAndHedgeStopAWalker() {
        room.run(tx -> tx.set(ann.avatar(), new Position(5, 0)));

        walk(new Walk(-1, 0), 2 * TICKS_PER_SECOND);
        assertThat((double) position(ann.avatar()).x()).isEqualTo(grounds.fountainRadius() + Walking.GIRTH);

        walk(new Walk(1, 0), 5 * TICKS_PER_SECOND);
        assertThat((double) position(ann.avatar()).x()).isEqualTo(grounds.radius() - Walking.GIRTH);
    }

    @Test
    void droppedPlayerIsAwayUntilTheyReturn() {
        Entity avatar = ann.avatar();
        ann.cut();
        room.advance(ofSeconds(1));
        assertThat(room.world().has(avatar, Away.class)).isTrue();

        TestClient back = room.join("ann");

        assertThat(back.avatar()).isEqualTo(avatar);
        assertThat(back.replica().has(avatar, Away.class)).isFalse();
    }

    @Test
    void avatarGoesOnceTheGracePeriodIsOver() {
        Entity avatar = ann.avatar();
        ann.cut();

        room.advance(ofMinutes(1));

        assertThat(room.world().exists(avatar)).isFalse();
    }

    @Test
    void playerWhoLeftGetsTheirAvatarBack() {
        ann.await(ann.send(new Rename("Ann")));
        Position left = position(ann.avatar());
        ann.close();
        room.advance(ofMinutes(5));

        TestClient back = room.join("ann");

        assertThat(back.replica().get(back.avatar(), Name.class)).isEqualTo(new Name("Ann"));
        assertThat(position(back.avatar())).isEqualTo(left);
        assertThat(back.replica().entities(Name.class)).hasSize(BOTS + 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, BOTS - 1, BOTS, BOTS + 2})
    void restartKeepsNamesAndBringsTheBotsToTheAskedCount(int count) {
        ann.await(ann.send(new Rename("Ann")));
        room.crash();
        room.advanceUntil(() -> !ann.connected());

        room.start(PlazaRules.withBots(count));
        room.advanceUntil(ann::connected);

        assertThat(ann.replica().get(ann.avatar(), Name.class)).isEqualTo(new Name("Ann"));
        assertThat(ann.replica().has(ann.avatar(), Away.class)).isFalse();
        assertThat(ann.replica().entities(Bot.class))
                .map(bot -> ann.replica().get(bot, Name.class).text())
                .isEqualTo(IntStream.rangeClosed(1, count)
                        .mapToObj(n -> "Bot " + n)
                        .toList());
    }

    @Test
    void botsKeepWalkingAndNeverJump() {
        double stride = Bots.METRES_PER_SECOND / TICKS_PER_SECOND;
        int ticks = 120 * TICKS_PER_SECOND;
        for (Entity bot : room.world().entities(Bot.class)) {
            double walked = 0;
            for (int tick = 0; tick < ticks; tick++) {
                Position before = position(bot);
                room.tick(1);
                double step = distance(before, position(bot));
                assertThat(step).isLessThan(stride * 1.05);
                walked += step;
            }
            assertThat(walked).isGreaterThan(0.95 * stride * ticks);
        }
    }

    private void walk(Walk walk, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            ann.input(walk);
            room.tick(1);
        }
    }

    private Position position(Entity entity) {
        return room.world().get(entity, Position.class);
    }

    private static double distance(Position from, Position to) {
        return Math.hypot(to.x() - from.x(), to.y() - from.y());
    }
}
