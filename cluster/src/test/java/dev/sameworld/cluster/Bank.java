package dev.sameworld.cluster;

import dev.sameworld.Audience;
import dev.sameworld.Bytes;
import dev.sameworld.Game;
import dev.sameworld.Refusal;
import dev.sameworld.Request;
import dev.sameworld.client.Client;
import dev.sameworld.server.Server;
import java.time.Duration;
import java.util.Random;

/** A game that shows a lost or doubled command: each deposit is answered with the number of deposits so far. */
final class Bank {
    /** The room whose save is near 10 MB. */
    static final String VAULT = "vault";

    private static final int INGOTS = 50_000;
    private static final int INGOT_BYTES = 190;

    record Account(int deposits) {}

    record Ingot(Bytes stamp) {}

    /** The port of the node that has the room. */
    record Site(int node) {}

    record LastTick(long millis) {}

    record Charter(String motto) {}

    record Deposit() implements Request<Integer> {}

    record Move(String room) {}

    static final Game SHARED = Game.named("bank")
            .capacity(4, 4)
            .roomOptions(Charter.class)
            .component(Account.class)
            .component(Ingot.class, c -> c.audience(Audience.NOBODY))
            .singleton(new Site(0))
            .singleton(new LastTick(0), c -> c.temporary())
            .singleton(new Charter(""))
            .request(
                    Deposit.class,
                    Integer.class,
                    (tx, player, deposit) -> tx.update(
                                    tx.avatar(player), Account.class, account -> new Account(account.deposits() + 1))
                            .deposits())
            .command(Move.class, (tx, player, move) -> tx.travel(player, move.room(), tx.avatar(player)))
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Account(0)))
            .onArrive((tx, player, carried) -> tx.require(!tx.room().startsWith("closed"), "no visitors"))
            .onTravelRefused((tx, player, reason) -> tx.setSingleton(new Charter(reason)))
            .build();

    private Bank() {}

    static Game on(int node) {
        return SHARED.toBuilder()
                .saved()
                .dropGrace(Duration.ofMinutes(5))
                .emptyTimeout(Duration.ofMinutes(5))
                .onCreate(Charter.class, (tx, charter) -> {
                    if (charter.motto().equals("fraud")) {
                        throw new Refusal("not with that motto");
                    }
                    tx.setSingleton(charter);
                    Random random = new Random(1);
                    for (int i = 0; i < INGOTS && tx.room().equals(VAULT); i++) {
                        byte[] stamp = new byte[INGOT_BYTES];
                        random.nextBytes(stamp);
                        tx.spawn(new Ingot(Bytes.copyOf(stamp)));
                    }
                })
                .onOpen(tx -> tx.setSingleton(new Site(node)))
                .build();
    }

    static int nodeOf(Client client) {
        return client.replica().singleton(Site.class).node();
    }

    /** Takes the game's port, and then the server's flags. Its rooms note the time, and so never sleep. */
    public static void main(String[] args) {
        Game timed = on(Integer.parseInt(args[1])).toBuilder()
                .system("clock", tx -> tx.setSingleton(new LastTick(System.currentTimeMillis())))
                .build();
        Server.of(timed).configure(args).run();
    }
}
