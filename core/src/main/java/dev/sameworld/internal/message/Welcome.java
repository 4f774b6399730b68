package dev.sameworld.internal.message;

import dev.sameworld.Player;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;

/** The WELCOME section. */
public record Welcome(Player player, String credential, String ticket, long lastSequence) {
    public byte[] encode() {
        return Section.WELCOME
                .start()
                .uint(player.id())
                .text(credential)
                .text(ticket)
                .uint(lastSequence)
                .toBytes();
    }

    public static Welcome read(BitReader in) {
        return new Welcome(
                new Player(in.uint(1, Protocol.MAX_SAFE_INTEGER, "a player")),
                in.text(Protocol.MAX_CREDENTIAL_LENGTH),
                in.text(Protocol.MAX_NAME_LENGTH),
                in.uint(0, Protocol.MAX_SAFE_INTEGER, "a sequence number"));
    }
}
