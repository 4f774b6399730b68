package dev.sameworld.internal.view;

import dev.sameworld.Place;
import dev.sameworld.internal.grid.GridDeclaration;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.grid.Neighbourhood;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which of one grid's chunks a client has, and which it should get next. */
final class GridView {
    /** How many missing chunks are asked for at once. The nearest of them that are loaded go first. */
    private static final int LOOKAHEAD = Protocol.CHUNKS_AT_ONCE;

    final GridShape shape;

    /** The client is told of edits to all of these, near or not, until it says that it has dropped them. */
    final Set<Long> held = new HashSet<>();

    /** Missing, loaded, and nearest first, as of this send. */
    final Deque<Long> ready = new ArrayDeque<>();

    long centre;
    long centreSent;
    private final GridDeclaration grid;
    private final Neighbourhood neighbourhood;
    private int kept;
    private int wanted;

    /** Every chunk of a lower rank is held. */
    private int firstMissing;

    GridView(GridDeclaration grid, Neighbourhood neighbourhood) {
        this.grid = grid;
        this.shape = grid.shape();
        this.neighbourhood = neighbourhood;
    }

    void keep(int most) {
        kept = most;
        wanted = neighbourhood.countWithin(most);
    }

    void dropped(long id) {
        firstMissing = held.remove(id) && shape.apart(id, centre) <= farthestWanted() ? 0 : firstMissing;
    }

    private long farthestWanted() {
        return wanted == 0 ? -1 : neighbourhood.apart(wanted - 1);
    }

    /** @param renew whether to say again that the chunks which the client has are wanted, as rules near a player need them */
    void refresh(@Nullable Place viewpoint, Publisher publisher, boolean renew) {
        long now = grid.centreFor(viewpoint);
        firstMissing = now == centre ? firstMissing : 0;
        centre = now;
        ready.clear();
        if (centre == 0) {
            return;
        }
        // A client that does not drop what it should is sent no more.
        int missing = held.size() < 2 * kept ? 0 : LOOKAHEAD;
        for (int rank = renew ? 0 : firstMissing; rank < wanted && (renew || missing < LOOKAHEAD); rank++) {
            long id = neighbourhood.around(centre, rank);
            boolean has = id == 0 || held.contains(id);
            firstMissing += has && rank == firstMissing ? 1 : 0;
            if (id != 0 && (has ? renew : missing++ < LOOKAHEAD)) {
                if (publisher.world.read(id, publisher.world.components().chunks) == null) {
                    publisher.chunks.missing(id, has ? LOOKAHEAD + rank : missing);
                } else {
                    publisher.chunks.want.accept(id);
                    if (!has) {
                        ready.add(id);
                    }
                }
            }
        }
    }

    boolean mustSendCentre() {
        return wanted > 0 && centre != 0 && centre != centreSent;
    }

    boolean incomplete() {
        return centre != 0 && firstMissing < wanted;
    }
}
