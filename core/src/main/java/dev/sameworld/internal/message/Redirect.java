package dev.sameworld.internal.message;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;

/**
 * The REDIRECT section, which has a client ask another node for the same thing.
 *
 * @param address the game's, on that node
 * @param credential the one to present, as a new guest may have been promised a seat under it
 */
public record Redirect(String address, String credential) {
    public byte[] encode() {
        return Section.REDIRECT.start().text(address).text(credential).toBytes();
    }

    public static Redirect read(BitReader in) {
        return new Redirect(NodeList.readAddress(in), in.text(Protocol.MAX_CREDENTIAL_LENGTH));
    }
}
