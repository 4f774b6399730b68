package dev.sameworld.internal.replica;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.GameTypes;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.message.Hello;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.message.Welcome;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Takes a line from HELLO to WELCOME. */
public final class Handshake {
    /**
     * What a client asks for.
     *
     * @param game null for a tool, which takes its types from the server
     * @param options the game's value, or a Map for a tool
     * @param timeout how long the join may go without a word from the server
     */
    public record Wish(
            @Nullable GameDefinition game,
            String credential,
            boolean spectator,
            @Nullable Object options,
            Duration timeout) {}

    private final Line line;
    private final Wish wish;
    private @Nullable ClientSession session;

    public Handshake(Line line, Wish wish) {
        this.line = line;
        this.wish = wish;
        GameDefinition game = wish.game();
        line.send(new Hello(Protocol.VERSION, game == null ? Protocol.ANY_GAME_VERSION : game.settings().version)
                .encode());
    }

    /** Handles what has arrived. Returns the session once its first view is whole, or throws {@link Disconnected}. */
    public @Nullable ClientSession poll() {
        try {
            while (line.waitingCount() > 0 && (session == null || !session.welcomed())) {
                read(new BitReader(line.take().bytes()));
            }
            if (session != null && session.welcomed() && session.readFirstView()) {
                return session;
            }
            Disconnected ended = line.ended();
            if (ended != null) {
                throw ended;
            }
            if (line.silentNanos() >= wish.timeout().toNanos()) {
                throw new Disconnected(
                        Disconnected.Reason.TIMED_OUT,
                        "the server said nothing for " + wish.timeout().toMillis() + " ms");
            }
            return null;
        } catch (Disconnected why) {
            abandon(why);
            throw why;
        }
    }

    public void abandon(Disconnected why) {
        line.close(why);
    }

    private void read(BitReader in) {
        Section section = Section.read(in);
        if (section == Section.CLOSE) {
            throw Close.read(in);
        } else if (section == Section.SCHEMA && session == null) {
            session = agree(Terms.read(in));
        } else if (section == Section.WELCOME && session != null) {
            session.welcome(Welcome.read(in));
        } else {
            throw section.unexpected();
        }
        in.expectEnd();
    }

    private ClientSession agree(Terms terms) {
        Schema schema = terms.schema();
        GameDefinition game = wish.game();
        if (game != null && !game.name().equals(schema.game())) {
            throw new Disconnected(
                    Disconnected.Reason.INCOMPATIBLE,
                    "the address is of the game " + schema.game() + ", not " + game.name());
        }
        GameTypes types = game == null ? GameTypes.of(schema) : game.types();
        ClientSession agreed = new ClientSession(line, terms, types);
        byte[] join = new Join(wish.credential(), wish.spectator(), options(types, schema)).encode(schema);
        if (join.length > Protocol.MAX_BATCH_BYTES) {
            throw BitReader.tooLarge("the size of the room's options", join.length, Protocol.MAX_BATCH_BYTES);
        }
        line.send(join);
        return agreed;
    }

    private @Nullable Object options(GameTypes types, Schema schema) {
        ValueType here = types.options();
        Type onServer = schema.options();
        if (wish.options() == null || here == null || onServer == null) {
            return null;
        }
        try {
            return here.bindTo(onServer).encode(wish.options());
        } catch (FieldError e) {
            throw new Disconnected(Disconnected.Reason.INCOMPATIBLE, e.getMessage());
        }
    }
}
