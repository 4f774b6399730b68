package dev.sameworld.bench.soak;

import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.bench.soak.Harbour.*;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** One guest's stay, from the join to one of the ways of going. It never waits. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Visit {
    private static final int STEPS_IN_A_STAY = 10;

    /** A traveller whom the other room turns down is not told, and goes on after this long. */
    private static final long VOYAGE_NANOS = 3_000_000_000L;

    private final Crowd crowd;
    private final Guests.Guest guest;
    private final Random random;

    /** The others have the client's own transport. */
    private final @Nullable Cable cable;

    private @Nullable CompletableFuture<Client> joining;
    private @Nullable Client client;
    private long nextStepNanos;
    private boolean sailing;

    Visit(Crowd crowd, Guests.Guest guest, Random random) {
        this.crowd = crowd;
        this.guest = guest;
        this.random = random;
        this.cable = random.nextBoolean() ? new Cable() : null;
        join(guest.joining());
    }

    private void join(Joining how) {
        joining = (cable == null ? how : how.transport(cable)).joinAsync();
    }

    boolean joining() {
        return joining != null;
    }

    /** Plays a frame, and returns whether the visit goes on. Once it is closing time, the guest leaves as soon as they can. */
    boolean play(long nowNanos, boolean closingTime) {
        boolean goesOn;
        try {
            goesOn = joining != null
                    ? awaitJoin(joining, nowNanos)
                    : client != null && play(client, nowNanos, closingTime);
        } catch (Disconnected why) {
            crowd.disconnected("joins that failed", why);
            goesOn = false;
        }
        if (!goesOn) {
            closeClient();
            guest.onLeaving().run();
        }
        return goesOn;
    }

    private boolean awaitJoin(CompletableFuture<Client> join, long nowNanos) {
        if (!join.isDone()) {
            boolean givesUp = random.nextInt(100) == 0 && join.cancel(true);
            if (givesUp) {
                crowd.count("joins given up");
            }
            return !givesUp;
        }
        Client joined = resultOf(join);
        closeClient();
        joining = null;
        client = joined;
        crowd.count("joins");
        joined.onDrop(why -> crowd.disconnected("drops", why));
        joined.onRejoin(() -> {
            crowd.count(sailing ? "travels" : "resumes");
            sailing = false;
            rest(System.nanoTime());
        });
        rest(nowNanos);
        return true;
    }

    private static Client resultOf(CompletableFuture<Client> join) {
        try {
            return join.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Disconnected why ? why : e;
        }
    }

    private void closeClient() {
        if (client != null) {
            client.close();
        }
    }

    private void rest(long nowNanos) {
        nextStepNanos = nowNanos + random.nextLong(2 * crowd.stayNanos / STEPS_IN_A_STAY);
    }

    private boolean play(Client player, long nowNanos, boolean closingTime) {
        player.update();
        if (player.closed()) {
            crowd.disconnected("ends", player.disconnection().orElseThrow());
            return false;
        } else if (!player.connected() || nowNanos - nextStepNanos < 0) {
            return true;
        }
        sailing = false;
        rest(nowNanos);
        if (closingTime || random.nextInt(STEPS_IN_A_STAY) == 0) {
            return go(player);
        }
        step(player);
        return true;
    }

    private void step(Client player) {
        switch (random.nextInt(20)) {
            case 0, 1 -> send(player, new Earn());
            case 2 -> send(player, new Dig(random.nextInt(4), random.nextInt(4)));
            case 3 -> send(player, new Light());
            case 4 -> hangALantern(player);
            case 5, 6 -> {
                sailing = true;
                nextStepNanos += VOYAGE_NANOS;
                send(player, new Sail(guest.destination().get()));
            }
            case 7, 8 -> cut("cuts");
            case 9 -> logInAgain(player);
            default -> player.input(new Walk(random.nextInt(3) - 1));
        }
    }

    private void send(Client player, Object command) {
        player.send(command)
                .whenComplete((done, failure) ->
                        crowd.count(failure == null ? "commands confirmed" : "commands not confirmed"));
    }

    private void hangALantern(Client player) {
        try {
            player.world().find(player.avatar(), Position.class).ifPresent(at -> player.spawn(new Lantern(), at));
        } catch (Refusal outOfIds) {
            crowd.count("spawns refused");
        }
    }

    private void logInAgain(Client player) {
        boolean leavesFirst = random.nextBoolean();
        crowd.count(leavesFirst ? "returns at once" : "second logins");
        join(crowd.guests.joining(player.room()).credential(player.credential()));
        if (leavesFirst) {
            player.close();
        }
    }

    /** Returns whether the visit goes on until the server ends it. */
    private boolean go(Client player) {
        if (random.nextInt(8) == 0) {
            send(player, new Brawl());
            return true;
        } else if (random.nextBoolean() || !cut("vanishings")) {
            crowd.count("leaves");
        }
        return false;
    }

    /** Returns false if this visit's link cannot be cut. */
    private boolean cut(String what) {
        if (cable == null) {
            return false;
        }
        Runnable closeSocket = cable.sever();
        if (random.nextBoolean()) {
            crowd.count(what);
            closeSocket.run();
        } else {
            crowd.count("silent " + what);
            crowd.leaveOpen(closeSocket);
        }
        return true;
    }
}
