package game.server;

import dev.sameworld.server.Server;
import java.nio.file.Path;

public final class Main {
    private Main() {}

    public static void main(String[] flags) {
        Server.of(Rules.GAME).files("/", Path.of("client/web")).configure(flags).run();
    }
}
