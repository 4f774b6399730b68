package dev.sameworld.recipes;

import static dev.sameworld.recipes.Cards.HAND_SIZE;
import static dev.sameworld.recipes.Cards.TURN_LENGTH;
import static dev.sameworld.recipes.Cards.hand;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.World;
import dev.sameworld.recipes.Cards.Card;
import dev.sameworld.recipes.Cards.Deal;
import dev.sameworld.recipes.Cards.Deck;
import dev.sameworld.recipes.Cards.Draw;
import dev.sameworld.recipes.Cards.Face;
import dev.sameworld.recipes.Cards.Pile;
import dev.sameworld.recipes.Cards.Play;
import dev.sameworld.recipes.Cards.Turn;
import dev.sameworld.recipes.Cards.Winner;
import dev.sameworld.testkit.Link;
import dev.sameworld.testkit.TestClient;
import dev.sameworld.testkit.TestRoom;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CardsTest {
    private TestRoom room;
    private TestClient ann;
    private TestClient bob;
    private TestClient cy;
    private TestClient fan;

    private void sitDown(long seed) {
        room = TestRoom.builder(Cards.GAME).seed(seed).open();
        ann = room.join("ann");
        bob = room.join("bob", Link.delay(ofMillis(160)));
        cy = room.join("cy");
        fan = room.spectate("fan");
    }

    private void deal(long seed) {
        sitDown(seed);
        send(ann, new Deal());
    }

    private void send(TestClient client, Object command) {
        client.await(client.send(command));
        room.settle();
    }

    private static Player turn(World world) {
        return world.get(Entity.WORLD, Turn.class).player();
    }

    private List<Face> everyFace() {
        List<Face> faces = new ArrayList<>(room.world().singleton(Deck.class).faces());
        faces.addAll(room.world().singleton(Pile.class).faces());
        room.world().each(Face.class, (card, face) -> faces.add(face));
        return faces;
    }

    @Test
    void everyoneSeesEveryBackAndOnlyTheirOwnFaces() {
        deal(1);

        for (TestClient client : List.of(ann, bob, cy, fan)) {
            assertThat(client.world().entities(Card.class)).hasSize(3 * HAND_SIZE);
            assertThat(client.world().entities(Face.class)).isEqualTo(hand(room.world(), client.player()));
            assertThat(client.world().has(Entity.WORLD, Deck.class)).isFalse();
        }
    }

    @Test
    void idsTheirArrivalAndTheBytesAreTheSameWhateverTheShuffle() {
        List<Object> first = watchARound(1);
        List<Face> firstOrder = everyFace();

        assertThat(watchARound(2)).hasSizeGreaterThan(20).isEqualTo(first);
        assertThat(everyFace()).isNotEqualTo(firstOrder);
    }

    /** All that a spectator could measure, but for the face-up card. */
    private List<Object> watchARound(long seed) {
        sitDown(seed);
        List<Object> heard = new ArrayList<>();
        long before = fan.bytesReceived();
        fan.onAdded(
                Card.class,
                (card, back) -> heard.add(List.of(card, back, fan.replica().tick(), fan.bytesReceived() - before)));
        send(ann, new Deal());
        for (int round = 0; round < 3; round++) {
            List.of(ann, bob, cy).forEach(player -> send(player, new Draw()));
        }
        return heard;
    }

    @Test
    void tryingToPlayAnothersCardsTellsNothingOfThem() {
        deal(1);

        for (Entity card : hand(ann.world(), bob.player())) {
            assertThatThrownBy(() -> send(ann, new Play(card))).hasMessage("the target is not in sight");
        }
        assertThatThrownBy(() -> send(bob, new Draw())).hasMessage("it is not your turn");
    }

    @Test
    void aTurnThatRunsOutDrawsAndPassesAndEveryoneSeesTheClock() {
        deal(1);
        room.advance(ofSeconds(15));
        assertThat(bob.world().remaining(Entity.WORLD, Turn.class).orElseThrow())
                .isBetween(
                        room.world()
                                .remaining(Entity.WORLD, Turn.class)
                                .orElseThrow()
                                .minusMillis(100),
                        ofSeconds(5));

        room.advance(ofSeconds(6));

        assertThat(hand(fan.world(), ann.player())).hasSize(HAND_SIZE + 1);
        assertThat(turn(fan.world())).isEqualTo(bob.player());
    }

    @Test
    void actingGivesTheNextPlayerAWholeTurn() {
        deal(1);
        room.advance(ofSeconds(15));
        send(ann, new Draw());
        room.advance(TURN_LENGTH.minusSeconds(2));

        assertThat(turn(room.world())).isEqualTo(bob.player());
    }

    @Test
    void spectatorsComeDuringARoundButCannotActAndPlayersCannotCome() {
        deal(1);

        assertThat(room.spectate("late").world().entities(Card.class)).hasSize(3 * HAND_SIZE);
        assertThatThrownBy(() -> send(fan, new Draw())).hasMessage("a spectator cannot send Draw");
        assertThatThrownBy(() -> room.join("dee"))
                .isInstanceOf(Disconnected.class)
                .hasMessage("a round is under way");
    }

    @Test
    void aPlayerWhoDropsFindsTheirHandAgain() {
        deal(1);
        bob.cut();
        send(ann, new Draw());
        room.advance(TURN_LENGTH);
        bob.mend();
        room.settle();

        assertThat(bob.world().entities(Face.class)).hasSize(HAND_SIZE + 1);
    }

    @Test
    void aPlayerWhoLeavesGivesUpTheirCardsAndTheirTurn() {
        deal(1);
        ann.close();
        room.settle();
        assertThat(everyFace()).hasSize(52).doesNotHaveDuplicates();
        assertThat(turn(cy.world())).isEqualTo(bob.player());

        bob.close();
        room.settle();
        assertThat(fan.world().singleton(Winner.class).player()).isEqualTo(cy.player());
    }

    @Test
    void anEmptyDeckIsMadeAgainFromThePile() {
        deal(1);
        room.run(tx -> {
            List<Face> played = new ArrayList<>(tx.singleton(Deck.class).faces());
            played.add(tx.singleton(Pile.class).top());
            tx.setSingleton(new Pile(played));
            tx.setSingleton(new Deck(List.of()));
        });
        send(ann, new Draw());

        assertThat(ann.world().entities(Face.class)).hasSize(HAND_SIZE + 1);
        assertThat(everyFace()).hasSize(52).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aRoundPlayedFromWhatEachClientSeesEndsWithAWinner(long seed) {
        deal(seed);
        for (int move = 0; room.world().has(Entity.WORLD, Turn.class); move++) {
            TestClient player = List.of(ann, bob, cy).get(move % 3);
            World seen = player.world();
            send(
                    player,
                    seen.entities(Face.class).stream()
                            .filter(card -> seen.get(card, Face.class)
                                    .follows(seen.singleton(Pile.class).top()))
                            .<Object>map(Play::new)
                            .findFirst()
                            .orElse(new Draw()));
            assertThat(everyFace()).hasSize(52).doesNotHaveDuplicates();
        }

        Player winner = fan.world().singleton(Winner.class).player();
        assertThat(winner).isIn(ann.player(), bob.player(), cy.player());
        assertThat(hand(fan.world(), winner)).isEmpty();
    }
}
