package dev.sameworld.internal.room;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import org.junit.jupiter.api.Test;

class InboxTest {
    @Test
    void messagesWithinTheRateDoNotPileUpBehindARoomThatHasStalled() {
        Inbox inbox = new Inbox(Limits.DEFAULT, new Buffers(Limits.DEFAULT, 1 << 30), why -> {}, 0);
        byte[] message = new byte[16_000];

        assertThatThrownBy(() -> {
                    for (long tenth = 0; tenth < 1000; tenth++) {
                        inbox.charge(message.length, tenth * 100_000_000);
                        inbox.add(message);
                    }
                })
                .isInstanceOf(Disconnected.class)
                .hasMessageContaining("more than the room can handle");
    }
}
