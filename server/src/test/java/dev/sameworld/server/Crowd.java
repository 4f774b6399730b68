package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Game;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** The sockets of one flood. */
final class Crowd implements AutoCloseable {
    final SmallHeap server;
    private final List<RawPlayer> members = new ArrayList<>();

    Crowd(SmallHeap server) {
        this.server = server;
    }

    RawSocket add(RawSocket socket) {
        members.add(new RawPlayer(socket));
        return socket;
    }

    /** Returns the refusals of those who got no seat. The rest stay. */
    List<String> ask(int count, Game game, IntFunction<String> room) throws IOException {
        List<RawPlayer> asking = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            try {
                asking.add(RawPlayer.asking(server, game, room.apply(i)));
            } catch (IOException closedUnanswered) {
                refusals.add(RawPlayer.CUT);
            }
        }
        for (RawPlayer player : asking) {
            Optional<String> refusal = player.refusal();
            if (refusal.isEmpty()) {
                members.add(player);
            } else {
                refusals.add(refusal.get());
                player.close();
            }
        }
        return refusals;
    }

    /** They join the room that a bystander is in. */
    List<RawPlayer> join(int count) throws IOException {
        assertThat(ask(count, Fort.GAME, i -> "lobby")).isEmpty();
        return members;
    }

    /** Returns how each ended. */
    List<String> leave() throws IOException {
        members.forEach(RawPlayer::leave);
        List<String> ends = members.stream().map(RawPlayer::end).toList();
        close();
        return ends;
    }

    @Override
    public void close() throws IOException {
        for (RawPlayer member : members) {
            member.close();
        }
        members.clear();
    }
}
