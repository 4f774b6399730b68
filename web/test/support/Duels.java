import dev.sameworld.Game;
import dev.sameworld.server.Server;

/** A game of rooms for two. */
public class Duels {
    public static void main(String[] args) {
        Server.of(Game.named("duels").capacity(2, 0).build()).port(0).run();
    }
}
