package dev.sameworld.internal.replica;

import dev.sameworld.Disconnected;
import dev.sameworld.RoomList;
import dev.sameworld.internal.message.ListRequest;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.Section;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A connection that asks a game something, and joins no room. Its methods throw {@link Disconnected} if that has failed. */
public final class Inquiry implements AutoCloseable {
    private final Line line;
    private final Wish wish;
    private @Nullable Schema schema;
    private boolean asked;

    public Inquiry(Dialer dialer, Wish wish) {
        this.wish = wish;
        this.line = dialer.dial(null);
        line.send(wish.hello());
    }

    /** Null until the server has sent it. */
    public @Nullable Schema schema() {
        BitReader in = schema == null ? next(Section.SCHEMA) : null;
        if (in != null) {
            schema = Terms.read(in).schema();
            wish.requireGame(schema);
        }
        return schema;
    }

    /** Null until the server has answered. */
    public @Nullable RoomList rooms() {
        if (schema() == null) {
            return null;
        }
        if (!asked) {
            asked = true;
            Map<String, String> filter =
                    wish.find() == null ? Map.of() : wish.find().filter();
            line.send(Attempt.fitting(new ListRequest(wish.credential().get(), filter).encode()));
        }
        BitReader in = next(Section.ROOMS);
        return in == null ? null : ListRequest.readAnswer(in);
    }

    private @Nullable BitReader next(Section expected) {
        if (line.waitingCount() == 0) {
            line.requireAlive(wish.timeout());
            return null;
        }
        BitReader in = new BitReader(line.take().bytes());
        Section section = Section.read(in);
        if (section != expected) {
            throw section == Section.CLOSE ? Close.read(in) : section.unexpected();
        }
        return in;
    }

    @Override
    public void close() {
        line.close(new Disconnected(Disconnected.Reason.LEFT, "the client has no more to ask"));
    }
}
