import dev.sameworld.Game;
import dev.sameworld.Refusal;

/** A game in which players choose a hero, and carry it from room to room. */
public class Caves {
    record Choice(String hero) {}

    record Hero(String name) {}

    record Go(String room) {}

    record TurnedBack(String reason) {}

    static final Game GAME = Game.named("caves")
            .component(Hero.class)
            .event(TurnedBack.class)
            .onFirstJoin(Choice.class, (tx, player, choice) -> {
                if (choice.hero().isEmpty()) {
                    throw new Refusal("choose a hero");
                }
                tx.spawnAvatar(player, new Hero(choice.hero()));
            })
            .command(Go.class, (tx, player, go) -> tx.travel(player, go.room(), tx.avatar(player)))
            .onArrive((tx, player, carried) -> {
                if (tx.room().equals("vault")) {
                    throw new Refusal("the vault is shut");
                }
            })
            .onTravelRefused((tx, player, reason) -> tx.emitTo(player, new TurnedBack(reason)))
            .build();
}
