package dev.sameworld.examples.plaza;

import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.client.Client;
import dev.sameworld.examples.plaza.Plaza.Name;
import dev.sameworld.examples.plaza.Plaza.Position;
import dev.sameworld.examples.plaza.Plaza.Rename;
import dev.sameworld.examples.plaza.Plaza.Walk;
import java.time.Duration;

/**
 * A Java client that walks round the fountain and says whom it sees. With {@code ./sameworld demo} running:
 *
 * <pre>java -cp cli/target/sameworld.jar dev.sameworld.examples.plaza.Stroller [URL [NAME]]</pre>
 */
public final class Stroller {
    private static final Duration FRAME = Duration.ofMillis(16);
    private static final double TILT = 0.5;

    private Stroller() {}

    public static void main(String[] args) {
        String url = args.length > 0 ? args[0] : "ws://127.0.0.1:7470/plaza/lobby";
        String name = args.length > 1 ? args[1] : "Duke";
        try (Client client = Client.join(Plaza.GAME, url)) {
            client.await(client.send(new Rename(name)));
            report(client);
            // It reconnects by itself, and meanwhile the world stands still and inputs are ignored.
            while (!client.closed()) {
                client.input(roundTheFountain(client.replica().get(client.avatar(), Position.class)));
                // A game would call update() here, and then draw client.world().
                client.update(FRAME);
            }
            throw client.disconnection().orElseThrow();
        } catch (Disconnected | Refusal | UnknownOutcome | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static void report(Client client) {
        client.onAdded(Name.class, (entity, name) -> System.out.println("I see " + shown(name)));
        client.onChanged(Name.class, (entity, name, was) -> System.out.println(shown(was) + " is now " + shown(name)));
        client.onRemoved(Name.class, (entity, name) -> System.out.println(shown(name) + " has left"));
    }

    /** Other players choose their names, and a terminal would obey control characters in them. */
    private static String shown(Name name) {
        return name.text().replaceAll("\\p{Cc}", "?");
    }

    private static Walk roundTheFountain(Position at) {
        // A little more than a right angle to the radius, or each step would drift outwards.
        double heading = Math.atan2(at.y(), at.x()) + Math.PI / 2 + 0.03;
        return new Walk((float) (TILT * Math.cos(heading)), (float) (TILT * Math.sin(heading)));
    }
}
