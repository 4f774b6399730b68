package dev.sameworld.internal.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Game;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How much of a client's messages a room takes in, and reads in a tick, at the defaults. */
@Tag("edges")
class ReadingEdgesTest {
    /** Its value tells how many sections have been read. */
    record Count(int soFar) {}

    record Wave() {}

    record Hog() {}

    private static final long SECOND = 1_000_000_000;

    private final List<Integer> readByEachTick = new ArrayList<>();
    private final Clockwork clock = new Clockwork(Game.named("reading")
            .input(Count.class, (tx, player, count) -> readByEachTick.add(count.soFar()))
            .command(Wave.class, (tx, player, wave) -> {})
            .command(Hog.class, (tx, player, hog) -> takeFourTicks())
            .build());

    private void takeFourTicks() {
        clock.nowNanos += SECOND / 5;
    }

    private Clockwork.Guest seated() {
        Clockwork.Guest guest = clock.join("hall");
        clock.tick();
        return guest;
    }

    /** In messages of 3,000, each of which counts as one more. */
    private static void count(Clockwork.Guest guest, int sections) {
        for (int sent = 0; sent < sections; ) {
            BitWriter message = new BitWriter();
            for (int last = Math.min(sections, sent + 3000); sent < last; ) {
                Section.INPUT.start(message).uint(0).sint(++sent);
            }
            guest.connection.receive(message.toBytes());
        }
    }

    @Test
    void sectionPastATicksShareWaitsForTheNext() {
        count(seated(), 16_384 - 6 + 1);
        clock.tick();
        clock.tick();

        assertThat(readByEachTick).containsExactly(16_384 - 6, 16_384 - 6 + 1);
    }

    @Test
    void commandCountsAsSixteen() {
        Clockwork.Guest ann = seated();
        ann.command(Wave.class, 100);
        count(ann, 16_384);
        clock.tick();

        assertThat(readByEachTick).containsExactly(16_384 - (1 + 100 * 16) - 5);
    }

    @Test
    void floodedRoomReadsTheLeastAndThenLessFromWhoeverKeepsItUp() {
        Clockwork.Guest hog = seated();
        Clockwork.Guest ann = seated();

        count(ann, 1000);
        for (int tick = 0; tick < 7; tick++) {
            hog.command(Hog.class, 1);
            clock.tick();
        }

        int first = 32 - 1;
        assertThat(readByEachTick)
                .containsExactly(
                        first, first + 32, first + 64, first + 96, first + 128, first + 128 + 8, first + 128 + 16);
    }

    /** They are pings, of two bytes each. */
    private static void send(Clockwork.Guest guest, int bytes) {
        byte[] ping = Section.PING.start().uint(0).toBytes();
        for (int left = bytes; left > 0; left -= 16_384) {
            byte[] message = new byte[Math.min(left, 16_384)];
            for (int at = 0; at < message.length; at += 2) {
                message[at] = ping[0];
            }
            guest.connection.receive(message);
        }
    }

    @Test
    void afterABurstOfBytesOnlyTheRateIsTaken() {
        Clockwork.Guest ann = seated();
        clock.nowNanos += SECOND;
        send(ann, 5 << 20);
        clock.nowNanos += SECOND;
        // These ticks are overdue, so they make room for more and take no time.
        for (int tick = 0; tick < 35; tick++) {
            clock.tick();
        }

        send(ann, 1 << 20);
        assertThat(ann.end).isEmpty();
        send(ann, 1);
        assertThat(ann.end).isEqualTo("too-fast: the client sent too many bytes (inboundBytesPerSecond is 1048576)");
    }

    /** A message that waits counts 64 bytes more, and the 2,000 of a burst are allowed for. */
    @Test
    void noMoreThanABurstWaitsForARoomThatHasStalled() {
        List<Clockwork.Guest> guests = List.of(seated(), seated());
        clock.nowNanos += SECOND;
        guests.forEach(guest -> send(guest, 5 << 20));
        clock.nowNanos += SECOND;

        int allowedFor = 64 * (2000 - 320 - 7);
        send(guests.get(0), allowedFor);
        send(guests.get(1), allowedFor + 1);

        assertThat(guests.get(0).end).isEmpty();
        assertThat(guests.get(1).end).matches("too-fast: .* a whole burst is waiting .*");
    }
}
