package dev.sameworld.bench.soak;

import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Who comes, and where they go. A saved room keeps everyone who was ever in it, so saved rooms have a fixed set of regulars.
 * Strangers have no end, and neither have the names of the temporary rooms that they play in.
 */
final class Guests {
    private static final int REGULARS_IN_A_HOME = 3;
    private static final int VISITS_TO_A_BOAT = 16;

    /** @param destination names a room to travel to */
    record Guest(Joining joining, Supplier<String> destination, Runnable onLeaving) {}

    /** Their first two trips leave all that the save will ever hold of them, so that it is full early in the run. */
    private final class Regular {
        final int number;
        final String home;
        private int trips;

        Regular(int number) {
            this.number = number;
            this.home = Harbour.HOME + number / REGULARS_IN_A_HOME;
        }

        String destination() {
            return switch (++trips) {
                case 1 -> Harbour.MARKET;
                case 2 -> home;
                default -> anyOf(home, home, Harbour.MARKET, Harbour.MARKET, boat());
            };
        }
    }

    private final String address;
    private final Random random;
    private final boolean strangersSaved;
    private final List<Regular> regularsAway = new ArrayList<>();
    private long visits;

    Guests(String address, int clients, boolean strangersSaved, Random random) {
        this.address = address;
        this.random = random;
        this.strangersSaved = strangersSaved;
        IntStream.range(0, clients * 3 / 4).forEach(number -> regularsAway.add(new Regular(number)));
    }

    Guest next() {
        visits++;
        return regularsAway.isEmpty() || random.nextBoolean() ? stranger() : regular();
    }

    private Guest regular() {
        Regular regular = regularsAway.remove(random.nextInt(regularsAway.size()));
        return new Guest(
                joining(regular.home).credential("a regular of the harbour, number " + regular.number),
                regular::destination,
                () -> regularsAway.add(regular));
    }

    private Guest stranger() {
        Supplier<String> room = () -> anyOf(boat(), Harbour.QUAY, strangersSaved ? Harbour.MARKET : boat());
        Joining joining = switch (random.nextInt(8)) {
            case 0 -> Client.joining(Harbour.GAME, address).createPrivate();
            case 1, 2, 3 -> Client.joining(Harbour.GAME, address).match(Map.of("race", "r" + visits / 100));
            default -> joining(room.get());
        };
        return new Guest(joining, room, () -> {});
    }

    Joining joining(String room) {
        return Client.joining(Harbour.GAME, address + "/" + URLEncoder.encode(room, StandardCharsets.UTF_8));
    }

    private String boat() {
        return Harbour.BOAT + visits / VISITS_TO_A_BOAT;
    }

    private String anyOf(String... rooms) {
        return rooms[random.nextInt(rooms.length)];
    }
}
