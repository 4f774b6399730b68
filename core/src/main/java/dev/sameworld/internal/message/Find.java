package dev.sameworld.internal.message;

import dev.sameworld.internal.lobby.Metadata;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.Map;

/** The FIND section, which has the server choose the room of the JOIN that follows it. */
public record Find(How how, Map<String, String> filter, String code) {
    /** In the order of their numbers on the wire. */
    public enum How {
        MATCH,
        CREATE_PRIVATE,
        CODE
    }

    public static final Find CREATE_PRIVATE = new Find(How.CREATE_PRIVATE, Map.of(), "");

    public static Find match(Map<String, String> filter) {
        return new Find(How.MATCH, Metadata.checked(filter), "");
    }

    /** Takes whatever a player typed. */
    public static Find code(String typed) {
        return new Find(How.CODE, Map.of(), Protocol.shorten(typed));
    }

    @SuppressWarnings("EnumOrdinal")
    public byte[] before(byte[] join) {
        BitWriter out = Section.FIND.start().uint(how.ordinal());
        return Metadata.write(out, filter).text(code).raw(join).toBytes();
    }

    public static Find read(BitReader in) {
        How how = How.values()[in.index(How.values().length, "a way to find a room")];
        Map<String, String> filter = Metadata.read(in);
        return new Find(how, how == How.MATCH ? filter : Map.of(), in.text(Protocol.MAX_REASON_LENGTH));
    }
}
