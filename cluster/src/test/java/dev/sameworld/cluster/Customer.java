package dev.sameworld.cluster;

import dev.sameworld.Refusal;
import dev.sameworld.client.Client;
import java.util.ArrayList;
import java.util.List;

/** A player who keeps depositing, perhaps travels, and keeps their own ledger. Only the test's thread uses it. */
final class Customer {
    private static final int IN_FLIGHT = 3;
    private static final int DEPOSITS_IN_A_ROOM = 12;

    final Client client;
    final List<String> faults = new ArrayList<>();
    int confirmed;
    int trips;
    boolean busy = true;

    /** The last time that the room's tick had seen, when the client dropped; and how long after that it was back. */
    private long lastTickMillis;

    long longestAbsenceMillis;

    private final List<String> route;
    private int inFlight;
    private int nextTripAt = DEPOSITS_IN_A_ROOM;

    /** With one room in the route, they stay there. */
    Customer(Plot entrance, List<String> route) {
        this.route = route;
        client = Client.joining(Bank.SHARED, entrance.room(route.get(0)))
                .reconnectFor(Plot.PATIENCE)
                .join();
        client.onDrop(why ->
                lastTickMillis = client.replica().singleton(Bank.LastTick.class).millis());
        client.onRejoin(() -> {
            if (lastTickMillis > 0) {
                longestAbsenceMillis = Math.max(longestAbsenceMillis, System.currentTimeMillis() - lastTickMillis);
                lastTickMillis = 0;
            }
        });
        client.onClose(why -> faults.add("the client ended as " + why.reason() + ": " + why.getMessage()));
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void update() {
        client.update();
        if (!busy || !client.connected() || inFlight >= IN_FLIGHT) {
            return;
        }
        inFlight++;
        if (route.size() > 1 && confirmed >= nextTripAt) {
            nextTripAt = confirmed + DEPOSITS_IN_A_ROOM;
            String next = route.get((route.indexOf(client.room()) + 1) % route.size());
            client.send(new Bank.Move(next), Plot.PATIENCE).whenComplete((done, failure) -> {
                trips += settled(failure) ? 1 : 0;
            });
        } else {
            client.send(new Bank.Deposit(), Plot.PATIENCE).whenComplete((deposits, failure) -> {
                if (settled(failure) && deposits != ++confirmed) {
                    faults.add("deposit " + confirmed + " was counted as " + deposits + " in " + client.room());
                }
            });
        }
    }

    /** A refusal has no effect, and no outcome may be unknown. */
    private boolean settled(Throwable failure) {
        inFlight--;
        if (failure != null && !(failure instanceof Refusal)) {
            faults.add(failure.toString());
        }
        return failure == null;
    }

    boolean idle() {
        return inFlight == 0 && client.connected();
    }
}
