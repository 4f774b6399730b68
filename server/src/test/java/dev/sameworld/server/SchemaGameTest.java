package dev.sameworld.server;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Angle;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.Refusal;
import dev.sameworld.Request;
import dev.sameworld.Step;
import dev.sameworld.testkit.Link;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Clients with records and rules, in a room that has neither. */
class SchemaGameTest {
    record Position(
            @Step(0.01) float x, @Step(0.01) float y, @Angle float facing) {}

    record Cart() {}

    record Well(int water) {}

    record Fuse() {}

    record Draw(int litres) implements Request<Integer> {}

    record Honk(Entity cart) {}

    record Dry(int left) {}

    record Splash(int litres) {}

    private static final String FILE = """
            {'name': 'farm', 'saved': true, 'host': 'elected', 'capacity': {'spectators': 1}, 'version': '2',
             'types': {'Place': {'type': 'record', 'fields': {'x': 'Metres', 'y': 'Metres', 'facing': 'angle'}},
                       'Metres': {'type': 'float', 'step': 0.01}},
             'components': {
               'Position': {'type': 'Place', 'location': true, 'visibleWithin': 50, 'writtenByOwner': true},
               'Cart': {'spawnable': 2, 'givable': true, 'takeable': true}},
             'singletons': {'Well': {'fields': {'water': 'int'}, 'initial': {'water': 10}, 'writtenByOwner': true}},
             'timers': {'Fuse': {'writtenByOwner': true}},
             'commands': {
               'Draw': {'fields': {'litres': 'int'}, 'atHost': true, 'result': 'int', 'spectatorsMay': true},
               'Honk': {'fields': {'cart': 'entity'}, 'atOwner': 'cart'}},
             'events': {'Splash': {'fields': {'litres': 'int'}}},
             'refusals': {'Dry': {'fields': {'left': 'int'}}}}
            """;

    private static final Game RULES = Game.named("farm")
            .hosted()
            .component(Position.class, c -> c.location().writtenByOwner())
            .component(Cart.class, c -> c.spawnable(2).givable().takeable())
            .singleton(new Well(0), c -> c.writtenByOwner())
            .timerOptions(Fuse.class, c -> c.writtenByOwner())
            .request(Draw.class, Integer.class, (tx, player, draw) -> {
                int left = tx.singleton(Well.class).water();
                if (draw.litres() > left) {
                    throw new Refusal("too little", new Dry(left));
                }
                tx.setSingleton(new Well(left - draw.litres()));
                tx.emit(new Splash(draw.litres()));
                return left - draw.litres();
            })
            .atHost(Draw.class)
            .command(Honk.class, (tx, player, honk) -> tx.emitAt(honk.cart(), new Splash(0)))
            .atOwner(Honk.class, "cart")
            .emittedByOwners(Splash.class)
            .refusal(Dry.class)
            .build();

    private static final Link LINK = Link.delay(ofMillis(30));

    private final TestRoom room;
    private final TestClient ann;
    private final TestClient bob;

    SchemaGameTest() throws IOException {
        room = TestRoom.of(SchemaMistakesTest.read(FILE));
        ann = room.join("ann", LINK, RULES);
        bob = room.join("bob", LINK, RULES);
        room.settle();
    }

    private static Entity embody(TestClient client, Position at) {
        client.write(tx -> tx.spawnAvatar(client.player(), new Cart(), at));
        return client.avatar();
    }

    @Test
    void resultsEventsAndRefusalsComeBackAsRecords() {
        List<Splash> heard = new ArrayList<>();
        bob.onEvent(Splash.class, heard::add);

        assertThat(bob.await(bob.send(new Draw(4)))).isEqualTo(6);
        assertThatThrownBy(() -> bob.await(bob.send(new Draw(7))))
                .isInstanceOfSatisfying(
                        Refusal.class,
                        refusal -> assertThat(refusal.detail(Dry.class)).contains(new Dry(6)));
        assertThat(heard).containsExactly(new Splash(4));
    }

    @Test
    void ownersKeepExactValuesAndAreSeenWithinSight() {
        Position exact = new Position(1.2345f, 0, 0.777f);
        Entity near = embody(ann, exact);
        Entity far = ann.spawn(new Cart(), new Position(99, 0, 0));
        embody(bob, new Position(0, 0, 0));
        room.settle();

        assertThat(ann.replica().get(near, Position.class)).isEqualTo(exact);
        assertThat(bob.replica().get(near, Position.class).x()).isEqualTo(1.23f);
        bob.await(bob.send(new Honk(near)));
        assertThatThrownBy(() -> bob.await(bob.send(new Honk(far)))).hasMessageContaining("not in sight");
    }

    @Test
    void timerOfWhatTheServerOwnsRunsOutAndTheEntityCanBeTaken() {
        embody(bob, new Position(0, 0, 0));
        Entity cart = ann.spawn(new Cart(), new Position(1, 0, 0));
        ann.write(tx -> {
            tx.schedule(cart, new Fuse(), ofSeconds(5));
            tx.setOwner(cart, Owner.SERVER);
        });
        room.advanceUntil(() -> bob.replica().has(cart, Fuse.class));

        room.advanceUntil(() -> !bob.replica().has(cart, Fuse.class));
        bob.await(bob.take(cart));
        assertThat(bob.owns(cart)).isTrue();
    }

    @Test
    void spectatorSendsOnlyWhatTheFileAllows() {
        TestClient eve = room.spectate("eve", RULES);

        assertThat(eve.await(eve.send(new Draw(1)))).isEqualTo(9);
        assertThatThrownBy(() -> eve.await(eve.send(new Honk(Entity.WORLD))))
                .hasMessageContaining("a spectator cannot");
    }

    @Test
    void saveFollowsAChangedFile() throws IOException {
        record Cistern(long level, boolean lid) {}
        record Moon(int phase, String name) {}
        bob.await(bob.send(new Draw(3)));
        ann.close();
        bob.close();
        room.stop();

        room.start(SchemaMistakesTest.read("""
                {'name': 'farm', 'saved': true, 'singletons': {
                  'Cistern': {'formerly': ['Well'], 'fields': {'level': {'type': 'long', 'formerly': ['water']}, 'lid': 'boolean'}},
                  'Moon': {'fields': {'phase': 'int', 'name': 'string'}, 'initial': {'phase': 3}}}}
                """));
        TestClient cat = room.join(
                "cat",
                LINK,
                Game.named("farm")
                        .singleton(new Cistern(0, true))
                        .singleton(new Moon(0, "?"))
                        .build());

        assertThat(cat.replica().singleton(Cistern.class)).isEqualTo(new Cistern(7, false));
        assertThat(cat.replica().singleton(Moon.class)).isEqualTo(new Moon(3, ""));
    }

    @Test
    void saveMovesBetweenTheFileAndTheSameGameInJava() throws IOException {
        Position exact = new Position(1.2345f, 0, 0.777f);
        Entity cart = ann.spawn(new Cart(), exact);
        ann.write(tx -> tx.setOwner(cart, Owner.SERVER));
        room.settle();

        for (Game next : List.of(RULES.toBuilder().saved().build(), SchemaMistakesTest.read(FILE))) {
            room.stop();
            room.start(next);
            room.advanceUntil(() -> !bob.connected());
            room.advanceUntil(bob::connected);
        }
        embody(bob, new Position(0, 0, 0));
        room.settle();
        bob.await(bob.take(cart));

        assertThat(bob.replica().get(cart, Position.class)).isEqualTo(exact);
    }

    @Test
    void doorKeepsToTheListedVersionsAndRooms() throws IOException {
        TestRoom strict = TestRoom.of(SchemaMistakesTest.read(
                FILE.replace("'version': '2'", "'version': '2', 'acceptVersions': ['1'], 'rooms': ['barn']")));
        Game current = RULES.toBuilder().version("2").build();

        strict.room("barn").join("ann", LINK, current);
        strict.join("bob", LINK, RULES.toBuilder().version("1").build());
        assertThatThrownBy(() -> strict.join("cat", LINK, RULES))
                .isInstanceOfSatisfying(
                        Disconnected.class,
                        why -> assertThat(why.reason()).isEqualTo(Disconnected.Reason.UPDATE_REQUIRED));
        assertThatThrownBy(() -> strict.room("shed").join("dan", LINK, current)).isInstanceOf(Disconnected.class);
    }
}
