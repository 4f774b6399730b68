package game.client;

import dev.sameworld.client.Client;
import game.Shared;
import game.Shared.Score;
import game.Shared.Walk;
import java.time.Duration;

/** Paces to and fro, and reports scores. A game would call update from its render loop, and draw client.world(). */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        String url = args.length > 0 ? args[0] : "ws://127.0.0.1:7470/{{name}}/lobby";
        try (Client client = Client.join(Shared.GAME, url)) {
            System.out.println("Joined as " + client.avatar());
            client.onChanged(Score.class, (avatar, now, before) -> System.out.println(avatar + " has " + now.gems()));
            while (!client.closed()) {
                client.input(new Walk(client.world().time().toSeconds() % 2 == 0 ? 1 : -1, 0));
                client.update(Duration.ofMillis(16));
            }
        }
    }
}
