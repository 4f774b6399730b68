package dev.sameworld.internal.message;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.util.List;
import java.util.regex.Pattern;

/** The NODES section: a game's address on each server of a cluster, the sender's first. */
public record NodeList(List<String> addresses) {
    public static final int MAX_NODES = 16;

    private static final int MAX_ADDRESS_LENGTH = 1024;

    /** No user, query, fragment or escape, so that every parser takes it for the same place. */
    private static final Pattern ADDRESS =
            Pattern.compile("wss?://([A-Za-z0-9.-]+|\\[[0-9A-Fa-f:.]+])(:[0-9]{1,5})?/([\\w.~/-]*/)?");

    public static boolean isAddress(String text) {
        return ADDRESS.matcher(text).matches();
    }

    public byte[] encode() {
        BitWriter out = Section.NODES.start();
        return out.list(addresses, out::text).toBytes();
    }

    public static NodeList read(BitReader in) {
        List<String> addresses = in.list(MAX_NODES, "a count of nodes", () -> readAddress(in));
        if (addresses.isEmpty()) {
            throw BitReader.malformed("NODES names no node");
        }
        return new NodeList(addresses);
    }

    static String readAddress(BitReader in) {
        String address = in.text(MAX_ADDRESS_LENGTH);
        if (!isAddress(address)) {
            throw BitReader.malformed("the server has named a node by something other than its address");
        }
        return address;
    }
}
