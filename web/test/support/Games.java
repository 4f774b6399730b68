import dev.sameworld.Game;
import dev.sameworld.server.Server;

/** Serves the tests' small games from one process. */
public class Games {
    static final Game DUELS = Game.named("duels").capacity(2, 0).build();

    public static void main(String[] args) {
        Server.of(Caves.GAME, DUELS, Orchard.GAME, Pasture.GAME, Tramway.GAME)
                .port(0)
                .run();
    }
}
