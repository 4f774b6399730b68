package dev.sameworld.recipes;

import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Range;
import dev.sameworld.Tx;
import dev.sameworld.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A shedding game: follow the pile's suit or rank, or draw. The first with no cards wins. */
public final class Cards {
    public static final int HAND_SIZE = 5;
    public static final Duration TURN_LENGTH = Duration.ofSeconds(20);

    public enum Suit {
        CLUBS,
        DIAMONDS,
        HEARTS,
        SPADES
    }

    /** The back of a card in a hand, which everyone sees. */
    public record Card(Player player) {}

    /** Its front, which only its holder sees. */
    public record Face(Suit suit, @Range(min = 1, max = 13) int rank) {
        public boolean follows(Face top) {
            return suit == top.suit || rank == top.rank;
        }
    }

    /** What has been played, with the top card last. */
    public record Pile(List<Face> faces) {
        public Face top() {
            return faces.get(faces.size() - 1);
        }
    }

    /** A timer on the world entity, so one value says whose turn it is and how long they have. */
    public record Turn(Player player) {}

    public record Winner(Player player) {}

    public record Deal() {}

    public record Play(Entity card) {}

    public record Draw() {}

    /** A list, since entities would give their place in it away by their ids. A card gets its entity when it is drawn. */
    record Deck(List<Face> faces) {}

    public static final Game GAME = Game.named("cards")
            .capacity(4, 100)
            .component(Card.class)
            .component(Face.class, c -> c.audience(Audience.HOLDER))
            .singleton(new Deck(List.of()), c -> c.audience(Audience.NOBODY))
            .singleton(new Pile(List.of()))
            .singleton(new Winner(Player.NONE))
            .command(Deal.class, (tx, player, deal) -> deal(tx))
            .command(Play.class, Cards::play)
            .command(Draw.class, (tx, player, draw) -> {
                requireTurn(tx, player);
                drawAndPass(tx, player);
            })
            .timer(Turn.class, (tx, world, turn) -> drawAndPass(tx, turn.player()))
            .onFirstJoin((tx, player) -> requireNoRound(tx))
            .onLeave(Cards::fold)
            .build();

    private Cards() {}

    public static List<Entity> hand(World world, Player player) {
        return world.entities(Card.class).stream()
                .filter(card -> world.get(card, Card.class).player().equals(player))
                .toList();
    }

    private static void deal(Tx tx) {
        requireNoRound(tx);
        tx.require(tx.players().size() >= 2, "it takes two to play");
        tx.entities(Card.class).forEach(tx::despawn);
        List<Face> pack = new ArrayList<>();
        for (Suit suit : Suit.values()) {
            for (int rank = 1; rank <= 13; rank++) {
                pack.add(new Face(suit, rank));
            }
        }
        Collections.shuffle(pack, tx.random());
        tx.setSingleton(new Pile(pack.subList(0, 1)));
        tx.setSingleton(new Deck(pack.subList(1, pack.size())));
        for (int round = 0; round < HAND_SIZE; round++) {
            tx.players().forEach(player -> draw(tx, player));
        }
        tx.setSingleton(new Winner(Player.NONE));
        tx.schedule(Entity.WORLD, new Turn(tx.players().get(0)), TURN_LENGTH);
    }

    private static void play(Tx tx, Player player, Play play) {
        requireTurn(tx, player);
        // Before any check of the face, whose refusal would tell a player something of another's card.
        Face face = tx.requireVisible(player, play.card(), Face.class);
        Pile pile = tx.singleton(Pile.class);
        tx.require(face.follows(pile.top()), "play the same suit or the same rank");
        List<Face> played = new ArrayList<>(pile.faces());
        played.add(face);
        tx.setSingleton(new Pile(played));
        tx.despawn(play.card());
        if (hand(tx, player).isEmpty()) {
            win(tx, player);
        } else {
            pass(tx, player);
        }
    }

    private static void requireNoRound(Tx tx) {
        tx.require(!tx.has(Entity.WORLD, Turn.class), "a round is under way");
    }

    private static void requireTurn(Tx tx, Player player) {
        tx.require(hasTurn(tx, player), "it is not your turn");
    }

    private static boolean hasTurn(World world, Player player) {
        return world.find(Entity.WORLD, Turn.class)
                .filter(new Turn(player)::equals)
                .isPresent();
    }

    private static void drawAndPass(Tx tx, Player player) {
        draw(tx, player);
        pass(tx, player);
    }

    private static void draw(Tx tx, Player player) {
        List<Face> deck = new ArrayList<>(tx.singleton(Deck.class).faces());
        if (deck.isEmpty()) {
            Pile pile = tx.singleton(Pile.class);
            deck.addAll(pile.faces().subList(0, pile.faces().size() - 1));
            Collections.shuffle(deck, tx.random());
            tx.setSingleton(new Pile(List.of(pile.top())));
        }
        if (!deck.isEmpty()) {
            tx.setHolder(tx.spawn(new Card(player), deck.remove(deck.size() - 1)), player);
            tx.setSingleton(new Deck(deck));
        }
    }

    private static void pass(Tx tx, Player from) {
        List<Player> players = tx.players();
        tx.schedule(Entity.WORLD, new Turn(players.get((players.indexOf(from) + 1) % players.size())), TURN_LENGTH);
    }

    /** The room despawns what the player holds once this has run, so their faces go back into the deck first. */
    private static void fold(Tx tx, Player player) {
        if (!tx.has(Entity.WORLD, Turn.class)) {
            return;
        }
        List<Face> deck = new ArrayList<>(tx.singleton(Deck.class).faces());
        hand(tx, player).forEach(card -> deck.add(tx.get(card, Face.class)));
        Collections.shuffle(deck, tx.random());
        tx.setSingleton(new Deck(deck));
        List<Player> others = new ArrayList<>(tx.players());
        others.remove(player);
        if (others.size() == 1) {
            win(tx, others.get(0));
        } else if (hasTurn(tx, player)) {
            pass(tx, player);
        }
    }

    private static void win(Tx tx, Player player) {
        tx.setSingleton(new Winner(player));
        tx.cancel(Entity.WORLD, Turn.class);
    }
}
