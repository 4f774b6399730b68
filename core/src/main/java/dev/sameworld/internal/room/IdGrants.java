package dev.sameworld.internal.room;

import dev.sameworld.internal.message.Intent;
import dev.sameworld.internal.view.View;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ids that one connection has been given for its spawns, and has not claimed. */
final class IdGrants {
    private final Room room;
    private final View view;
    private final boolean needed;
    private final Set<Long> unclaimed = new HashSet<>();

    IdGrants(Room room, View view) {
        this.room = room;
        this.view = view;
        this.needed = room.game.definition.schema().grantsIds();
    }

    /** A room that must save before it has more ids refuses, and is asked again on the next tick. */
    void topUp(boolean forHost) {
        int least = forHost ? Protocol.IDS_FOR_A_HOST : Protocol.IDS_PER_GRANT;
        boolean mayGrant = needed && (forHost || !view.marks.grantUnsent());
        Throwable refusal = null;
        while (mayGrant && refusal == null && unclaimed.size() < least) {
            refusal = room.rules.run("a grant of ids", tx -> {
                List<Long> ids = Stream.generate(tx::takeId)
                        .limit(Protocol.IDS_PER_GRANT)
                        .collect(Collectors.toList());
                tx.afterCommit(() -> {
                    unclaimed.addAll(ids);
                    view.marks.grant(ids.get(0), ids.size());
                });
            });
        }
    }

    Intent readIntent(BitReader in, boolean predicted) {
        Intent intent = Intent.read(in, room.game.vocabulary, predicted);
        intent.claim().forEach(this::claim);
        return intent;
    }

    void claim(long id) {
        if (!unclaimed.remove(id)) {
            throw BitReader.malformed("the id " + id + " is not this client's to claim");
        }
    }
}
